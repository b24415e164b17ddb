// https://dom.spec.whatwg.org/#traversal
import { defineStateGetters, illegalConstructor } from "../../webidl/interfaces.js";
import { assign, create } from "../../webidl/intrinsics.js";
import { LAST, PARENT, PREVIOUS, STATE, TYPE } from "../fields.js";
import { requireNode } from "../validity.js";

export const ACCEPT = 1;
export const REJECT = 2;
export const SKIP = 3;

/** @global */
export function NodeFilter() {
  throw illegalConstructor();
}
assign(NodeFilter, {
  FILTER_ACCEPT: ACCEPT,
  FILTER_REJECT: REJECT,
  FILTER_SKIP: SKIP,
  SHOW_ALL: 0xffffffff,
  SHOW_ELEMENT: 0x1,
  SHOW_ATTRIBUTE: 0x2,
  SHOW_TEXT: 0x4,
  SHOW_CDATA_SECTION: 0x8,
  SHOW_ENTITY_REFERENCE: 0x10,
  SHOW_ENTITY: 0x20,
  SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80,
  SHOW_DOCUMENT: 0x100,
  SHOW_DOCUMENT_TYPE: 0x200,
  SHOW_DOCUMENT_FRAGMENT: 0x400,
  SHOW_NOTATION: 0x800,
});

export function filterNode({ whatToShow, filter }, node) {
  if ((whatToShow & (1 << (node[TYPE] - 1))) === 0) return SKIP;
  return filter === null ? ACCEPT : +(typeof filter === "function" ? filter(node) : filter.acceptNode(node));
}

function lastDescendant(node) {
  while (node[LAST] !== null) node = node[LAST];
  return node;
}

/** The node before this one in tree order, within `root`. */
export function precedingNode(node, root) {
  return node === root ? null : node[PREVIOUS] === null ? node[PARENT] : lastDescendant(node[PREVIOUS]);
}

/** The attributes that both kinds of traverser have. */
export class Traverser {}
defineStateGetters(Traverser, "root whatToShow filter");

export function createTraverser(Interface, root, whatToShow = NodeFilter.SHOW_ALL, filter = null) {
  const traverser = create(Interface.prototype);
  traverser[STATE] = { root: requireNode(root), whatToShow: whatToShow >>> 0, filter, node: root, isBefore: true };
  return traverser;
}
