// https://dom.spec.whatwg.org/#interface-nodeiterator
import { Unconstructible, defineStateGetters, include } from "../../webidl/interfaces.js";
import { STATE } from "../fields.js";
import { trackRecent } from "../recent.js";
import { following, followingSubtree, isInclusiveAncestor } from "../traversal.js";
import { ACCEPT, Traverser, createTraverser, filterNode, precedingNode } from "./filtering.js";

const followChanges = trackRecent({
  removing(state, node) {
    if (!isInclusiveAncestor(node, state.node) || isInclusiveAncestor(node, state.root)) return;
    const next = state.isBefore ? followingSubtree(node, state.root) : null;
    state.isBefore = next !== null;
    state.node = next ?? precedingNode(node, state.root);
  },
});

function traverse(state, forwards) {
  let { node, isBefore } = state;
  followChanges(state);
  do {
    if (isBefore === forwards) isBefore = !forwards;
    else node = (forwards ? following : precedingNode)(node, state.root);
    if (node === null) return null;
  } while (filterNode(state, node) !== ACCEPT);
  state.isBefore = isBefore;
  return (state.node = node);
}

/** @global */
export class NodeIterator extends Unconstructible {
  nextNode() {
    return traverse(this[STATE], true);
  }
  previousNode() {
    return traverse(this[STATE], false);
  }
  detach() {}
}
defineStateGetters(NodeIterator, "referenceNode=node pointerBeforeReferenceNode=isBefore");
include(Traverser, NodeIterator);

/** @partial Document */
export class NodeIteratorCreation {
  createNodeIterator(root, whatToShow, filter) {
    return createTraverser(NodeIterator, root, whatToShow, filter);
  }
}
