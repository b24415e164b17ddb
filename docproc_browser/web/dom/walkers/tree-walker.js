// https://dom.spec.whatwg.org/#interface-treewalker
import { Unconstructible, include } from "../../webidl/interfaces.js";
import { FIRST, LAST, NEXT, PARENT, PREVIOUS, STATE } from "../fields.js";
import { followingSubtree } from "../traversal.js";
import { requireNode } from "../validity.js";
import { ACCEPT, REJECT, SKIP, Traverser, createTraverser, filterNode } from "./filtering.js";

function traverseChildren(state, inward, onward) {
  let node = state.node[inward];
  while (node !== null) {
    const result = filterNode(state, node);
    if (result === ACCEPT) return (state.node = node);
    if (result === SKIP && node[inward] !== null) {
      node = node[inward];
      continue;
    }
    while (node[onward] === null) {
      node = node[PARENT];
      if (node === null || node === state.root || node === state.node) return null;
    }
    node = node[onward];
  }
  return null;
}

function traverseSiblings(state, inward, onward) {
  for (let { node } = state; node !== state.root;) {
    for (let sibling = node[onward]; sibling !== null;) {
      node = sibling;
      const result = filterNode(state, node);
      if (result === ACCEPT) return (state.node = node);
      sibling = (result === REJECT ? null : node[inward]) ?? node[onward];
    }
    node = node[PARENT];
    if (node === null || node === state.root || filterNode(state, node) === ACCEPT) break;
  }
  return null;
}

/** @global */
export class TreeWalker extends Unconstructible {
  get currentNode() {
    return this[STATE].node;
  }
  set currentNode(node) {
    this[STATE].node = requireNode(node);
  }
  parentNode() {
    const state = this[STATE];
    for (let { node } = state; node !== state.root && (node = node[PARENT]) !== null;)
      if (filterNode(state, node) === ACCEPT) return (state.node = node);
    return null;
  }
  firstChild() {
    return traverseChildren(this[STATE], FIRST, NEXT);
  }
  lastChild() {
    return traverseChildren(this[STATE], LAST, PREVIOUS);
  }
  nextSibling() {
    return traverseSiblings(this[STATE], FIRST, NEXT);
  }
  previousSibling() {
    return traverseSiblings(this[STATE], LAST, PREVIOUS);
  }
  nextNode() {
    const state = this[STATE];
    let { node } = state;
    let result = ACCEPT;
    do {
      node = (result === REJECT ? null : node[FIRST]) ?? followingSubtree(node, state.root);
      if (node === null) return null;
    } while ((result = filterNode(state, node)) !== ACCEPT);
    return (state.node = node);
  }
  previousNode() {
    const state = this[STATE];
    for (let { node } = state; node !== state.root;) {
      const mayDescend = node[PREVIOUS] !== null;
      node = node[PREVIOUS] ?? node[PARENT];
      if (node === null) break;
      let result = filterNode(state, node);
      while (mayDescend && result !== REJECT && node[LAST] !== null) result = filterNode(state, (node = node[LAST]));
      if (result === ACCEPT) return (state.node = node);
    }
    return null;
  }
}
include(Traverser, TreeWalker);

/** @partial Document */
export class TreeWalkerCreation {
  createTreeWalker(root, whatToShow, filter) {
    return createTraverser(TreeWalker, root, whatToShow, filter);
  }
}
