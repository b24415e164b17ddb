// https://dom.spec.whatwg.org/#concept-range-extract and its relatives
import { clone } from "../clone.js";
import { createFragment } from "../document-fragment.js";
import { DATA, DOCUMENT, DOCUMENT_FRAGMENT_NODE, NEXT, PARENT, TYPE } from "../fields.js";
import { insert, replaceAllChildren } from "../mutation.js";
import { isText, replaceData, splitText } from "../text-editing.js";
import { following, followingSubtree } from "../traversal.js";
import { ensureInsertable } from "../validity.js";
import { childAt, childToward, commonAncestor, isCollapsed, pointAfter, pointBefore, setPoints } from "./boundaries.js";

/** Adds to `target` what lies between two points of a node, which gives it up if `moves` is set. */
function copyPart(target, node, start, end, moves) {
  const copy = clone(node, node[DOCUMENT], false);
  if (node[DATA] === undefined) {
    copyChildren(copy, node, start, end, moves);
  } else {
    const from = start?.offset ?? 0;
    copy[DATA] = node[DATA].slice(from, end?.offset);
    if (moves) replaceData(node, from, copy[DATA].length, "");
  }
  insert(target, copy, null);
}

/** A null point is the parent's own start or end. */
function copyChildren(target, parent, start, end, moves) {
  const partial = (point) => (point === null || point.node === parent ? null : childToward(parent, point.node));
  const first = partial(start);
  const last = partial(end);
  const stop = last ?? (end && childAt(parent, end.offset));
  const whole = [];
  for (let child = first ? first[NEXT] : childAt(parent, start?.offset ?? 0); child !== stop; child = child[NEXT])
    whole.push(child);
  if (first !== null) copyPart(target, first, start, null, moves);
  for (const child of whole) insert(target, moves ? child : clone(child, child[DOCUMENT], true), null);
  if (last !== null) copyPart(target, last, null, end, moves);
}

/** With `moves`, takes the contents out of the tree and collapses the range. */
export function contentsOf(range, moves) {
  const { start, end } = range;
  const fragment = createFragment(start.node[DOCUMENT]);
  if (isCollapsed(range)) return fragment;
  const ancestor = commonAncestor(range);
  const gap = ancestor === start.node ? start : pointAfter(childToward(ancestor, start.node));
  (ancestor[DATA] === undefined ? copyChildren : copyPart)(fragment, ancestor, start, end, moves);
  if (moves) setPoints(range, gap);
  return fragment;
}

/** https://dom.spec.whatwg.org/#concept-range-insert */
export function insertIntoRange(range, node) {
  const { node: container, offset } = range.start;
  const parent = isText(container) ? (container[PARENT] ?? container) : container;
  ensureInsertable(parent, node);
  const last = node[TYPE] === DOCUMENT_FRAGMENT_NODE ? node.lastChild : node;
  insert(parent, node, isText(container) ? splitText(container, offset) : childAt(parent, offset));
  if (isCollapsed(range) && last?.[PARENT] === parent) setPoints(range, range.start, pointAfter(last));
}

export function surroundContents(range, wrapper) {
  const holder = ({ node }) => (isText(node) ? node[PARENT] : node);
  if (holder(range.start) !== holder(range.end))
    throw new DOMException("The range selects part of a node that is not text", "InvalidStateError");
  const contents = contentsOf(range, true);
  replaceAllChildren(wrapper, null);
  insertIntoRange(range, wrapper);
  wrapper.appendChild(contents);
  setPoints(range, pointBefore(wrapper), pointAfter(wrapper));
}

export function textOfRange({ start, end }) {
  const nodeFrom = ({ node, offset }) => childAt(node, offset) ?? followingSubtree(node, null);
  const stop = nodeFrom(end);
  let text = "";
  for (let node = isText(start.node) ? start.node : nodeFrom(start); node !== stop; node = following(node, null)) {
    if (isText(node))
      text += node[DATA].slice(node === start.node ? start.offset : 0, node === end.node ? end.offset : Infinity);
  }
  return text;
}
