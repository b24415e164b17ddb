// https://www.w3.org/TR/xpath-10/#axes
import { attrOf } from "../../dom/attr.js";
import { ATTRIBUTES, ATTRIBUTE_NODE, FIRST, NEXT, PARENT, PREVIOUS, TYPE } from "../../dom/fields.js";
import { following, followingSubtree, isInclusiveAncestor, precedes, rootOf } from "../../dom/traversal.js";
import { keys } from "../../webidl/intrinsics.js";

/** An attribute's element, or else the node itself. */
export const placeOf = (node) => (node[TYPE] === ATTRIBUTE_NODE && node.ownerElement) || node;
const parentOf = (node) => (node[TYPE] === ATTRIBUTE_NODE ? node.ownerElement : node[PARENT]);

function chain(first, next) {
  const nodes = [];
  for (let node = first; node !== null; node = next(node)) nodes[nodes.length] = node;
  return nodes;
}

function preceding(start) {
  const end = placeOf(start);
  const before = chain(rootOf(end), (node) => (node === end ? null : following(node, null)));
  return before.filter((node) => !isInclusiveAncestor(node, end)).reverse();
}

/** Each gives its nodes nearest first. */
export const AXES = {
  __proto__: null,
  self: (node) => [node],
  child: (node) => chain(node[FIRST], (child) => child[NEXT]),
  parent: (node) => chain(parentOf(node), () => null),
  ancestor: (node) => chain(parentOf(node), parentOf),
  "ancestor-or-self": (node) => chain(node, parentOf),
  descendant: (root) => chain(root[FIRST], (node) => following(node, root)),
  "descendant-or-self": (root) => chain(root, (node) => following(node, root)),
  "following-sibling": (node) => chain(node[NEXT], (sibling) => sibling[NEXT]),
  "preceding-sibling": (node) => chain(node[PREVIOUS], (sibling) => sibling[PREVIOUS]),
  following: (start) =>
    chain(placeOf(start) === start ? followingSubtree(start, null) : following(placeOf(start), null), (node) =>
      following(node, null),
    ),
  preceding,
  attribute: (node) =>
    keys(node[ATTRIBUTES] ?? {})
      .filter((name) => !/^xmlns(?::|$)/.test(name))
      .map((name) => attrOf(node, name)),
  namespace: () => [],
};

export const isReverseAxis = (axis) => axis.startsWith("ancestor") || axis.startsWith("preceding");

function compareNodes(a, b) {
  if (placeOf(a) !== placeOf(b)) return precedes(placeOf(a), placeOf(b)) ? -1 : 1;
  const rank = (node) => (node === placeOf(node) ? -1 : keys(placeOf(node)[ATTRIBUTES]).indexOf(node.name));
  return rank(a) - rank(b);
}

/** Without repeats. The nodes are mostly in order already, and neighbours are cheap to compare. */
export function inDocumentOrder(nodes) {
  const unique = [...new Set(nodes)];
  return unique.every((node, i) => i === 0 || compareNodes(unique[i - 1], node) < 0)
    ? unique
    : unique.sort(compareNodes);
}
