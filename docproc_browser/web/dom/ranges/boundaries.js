// A boundary point is { node, offset }, and a range's STATE is { start, end }. Points are replaced, never changed.
// https://dom.spec.whatwg.org/#boundary-points
import { DATA, DOCUMENT_TYPE_NODE, FIRST, NEXT, PARENT, PREVIOUS, TYPE } from "../fields.js";
import { trackRecent } from "../recent.js";
import { childrenOf, isInclusiveAncestor, precedes, rootOf } from "../traversal.js";
import { requireNode } from "../validity.js";

function indexOfNode(node) {
  let index = 0;
  while ((node = node[PREVIOUS]) !== null) index++;
  return index;
}

export function childAt(parent, index) {
  let child = parent[FIRST];
  for (; child !== null && index > 0; index--) child = child[NEXT];
  return child;
}

/** The child of `ancestor` that is or holds `node`. */
export function childToward(ancestor, node) {
  while (node[PARENT] !== ancestor) node = node[PARENT];
  return node;
}

export const lengthOfNode = (node) => node[DATA]?.length ?? childrenOf(node).length;

export function pointAt(node, offset) {
  if (requireNode(node)[TYPE] === DOCUMENT_TYPE_NODE)
    throw new DOMException("A range cannot end in a doctype", "InvalidNodeTypeError");
  offset >>>= 0;
  if (offset > 0 && offset > lengthOfNode(node))
    throw new DOMException("The offset is past the node's end", "IndexSizeError");
  return { node, offset };
}

export function pointBefore(node) {
  if (requireNode(node)[PARENT] === null) throw new DOMException("The node has no parent", "InvalidNodeTypeError");
  return { node: node[PARENT], offset: indexOfNode(node) };
}

export function pointAfter(node) {
  const point = pointBefore(node);
  return { node: point.node, offset: point.offset + 1 };
}

/** -1, 0 or 1, for two points of one tree. */
export function comparePoints(a, b) {
  if (a.node === b.node) return Math.sign(a.offset - b.offset);
  if (!precedes(a.node, b.node)) return -comparePoints(b, a);
  return isInclusiveAncestor(a.node, b.node) && indexOfNode(childToward(a.node, b.node)) < a.offset ? 1 : -1;
}

export const isCollapsed = ({ start, end }) => start.node === end.node && start.offset === end.offset;

export function commonAncestor({ start, end }) {
  let { node } = start;
  while (!isInclusiveAncestor(node, end.node)) node = node[PARENT];
  return node;
}

/** Makes a watcher's method of a function that gives a point's new place, or nothing if it stays. */
function moving(move) {
  return (range, a, b, c, d, e) => {
    range.start = move(range.start, a, b, c, d, e) || range.start;
    range.end = move(range.end, a, b, c, d, e) || range.end;
  };
}

const followChanges = trackRecent({
  removing: moving(({ node, offset }, removed) => {
    if (isInclusiveAncestor(removed, node)) return pointBefore(removed);
    return node === removed[PARENT] && offset > 0 && offset > indexOfNode(removed) && { node, offset: offset - 1 };
  }),
  childList: moving(({ node, offset }, parent, added) => {
    const isAfter = node === parent && offset > 0 && added.length > 0 && offset > indexOfNode(added[0]);
    return isAfter && { node, offset: offset + added.length };
  }),
  data: moving(({ node, offset }, changed, _old, start, removed, added) => {
    if (node !== changed || offset <= start) return null;
    return { node, offset: offset <= start + removed ? start : offset + added - removed };
  }),
  split: moving(({ node, offset }, text, at, rest) => {
    if (node === text) return offset > at && { node: rest, offset: offset - at };
    return node === text[PARENT] && offset === indexOfNode(rest) && { node, offset: offset + 1 };
  }),
});

export function setPoints(range, start, end = start) {
  range.start = start;
  range.end = end;
  followChanges(range);
}

const areInOrder = (start, end) => rootOf(start.node) === rootOf(end.node) && comparePoints(start, end) <= 0;

export function setStart(range, point) {
  setPoints(range, point, areInOrder(point, range.end) ? range.end : point);
}

export function setEnd(range, point) {
  setPoints(range, areInOrder(range.start, point) ? range.start : point, point);
}
