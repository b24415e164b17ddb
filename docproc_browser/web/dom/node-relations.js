// How nodes stand to each other. https://dom.spec.whatwg.org/#interface-node
import { baseUrlOf } from "../html/urls.js";
import { keys } from "../webidl/intrinsics.js";
import { ATTRIBUTES, DATA, DOCUMENT, FIRST, HOST, NAMESPACE, NEXT, TEXT_NODE, TYPE } from "./fields.js";
import { remove, setData } from "./mutation.js";
import {
  DISCONNECTED,
  FOLLOWING,
  PRECEDING,
  following,
  followingSubtree,
  positionOfOther,
  rootOf,
} from "./traversal.js";
import { requireNode } from "./validity.js";

const IMPLEMENTATION_SPECIFIC = 32;

// Separate trees need only some consistent order.
const rootOrder = new WeakMap();
let rootCount = 0;

function orderOf(root) {
  if (!rootOrder.has(root)) rootOrder.set(root, rootCount++);
  return rootOrder.get(root);
}

function areEqualAlone(a, b) {
  if (a[TYPE] !== b[TYPE] || a.nodeName !== b.nodeName || a.nodeValue !== b.nodeValue || a[NAMESPACE] !== b[NAMESPACE])
    return false;
  if ((a[FIRST] === null) !== (b[FIRST] === null)) return false;
  const names = keys(a[ATTRIBUTES] ?? {});
  return (
    names.length === keys(b[ATTRIBUTES] ?? {}).length &&
    names.every((name) => a[ATTRIBUTES][name] === b[ATTRIBUTES][name])
  );
}

/** @partial Node */
export class NodeRelations {
  get baseURI() {
    return baseUrlOf(this[DOCUMENT]);
  }
  getRootNode(options) {
    let root = rootOf(this);
    while (options?.composed && root[HOST] !== undefined) root = rootOf(root[HOST]);
    return root;
  }
  compareDocumentPosition(other) {
    if (requireNode(other) === this) return 0;
    const position = positionOfOther(this, other);
    if (position !== DISCONNECTED) return position;
    const direction = orderOf(rootOf(this)) < orderOf(rootOf(other)) ? FOLLOWING : PRECEDING;
    return DISCONNECTED | IMPLEMENTATION_SPECIFIC | direction;
  }
  isSameNode(other) {
    return other === this;
  }
  isEqualNode(other) {
    let a = this;
    let b = other ?? null;
    for (; a !== null && b !== null; a = following(a, this), b = following(b, other)) {
      if (!areEqualAlone(a, b) || (a !== this && (a[NEXT] === null) !== (b[NEXT] === null))) return false;
    }
    return a === b;
  }
  normalize() {
    for (let node = this[FIRST]; node !== null;) {
      const text = node[TYPE] === TEXT_NODE ? node : null;
      while (text?.[NEXT]?.[TYPE] === TEXT_NODE && text[DATA] !== "") {
        setData(text, text[DATA] + text[NEXT][DATA], text[DATA].length, 0);
        remove(text[NEXT]);
      }
      node = text === null ? following(node, this) : followingSubtree(node, this);
      if (text?.[DATA] === "") remove(text);
    }
  }
}
