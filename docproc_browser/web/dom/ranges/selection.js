// https://w3c.github.io/selection-api/
import { realm } from "../../host.js";
import { Unconstructible } from "../../webidl/interfaces.js";
import { create, defineProperty, entries, getOwnPropertyDescriptor } from "../../webidl/intrinsics.js";
import { STATE } from "../fields.js";
import { rootOf } from "../traversal.js";
import { comparePoints, isCollapsed, lengthOfNode, pointAt, setPoints } from "./boundaries.js";
import { createRange } from "./range.js";

const NOWHERE = { node: null, offset: 0 };

const anchorOf = ({ range, isBackward }) => range?.[STATE][isBackward ? "end" : "start"] ?? NOWHERE;
const focusOf = ({ range, isBackward }) => range?.[STATE][isBackward ? "start" : "end"] ?? NOWHERE;

function select(state, anchor, focus = anchor) {
  if (!anchor.node.isConnected || rootOf(anchor.node) !== rootOf(focus.node)) return;
  state.isBackward = comparePoints(anchor, focus) > 0;
  state.range = createRange(anchor);
  setPoints(state.range[STATE], state.isBackward ? focus : anchor, state.isBackward ? anchor : focus);
}

function requireRange({ range }) {
  if (range === null) throw new DOMException("There is no selection", "InvalidStateError");
  return range[STATE];
}

/** @global */
export class Selection extends Unconstructible {
  get anchorNode() {
    return anchorOf(this[STATE]).node;
  }
  get anchorOffset() {
    return anchorOf(this[STATE]).offset;
  }
  get focusNode() {
    return focusOf(this[STATE]).node;
  }
  get focusOffset() {
    return focusOf(this[STATE]).offset;
  }
  get isCollapsed() {
    return this[STATE].range === null || isCollapsed(this[STATE].range[STATE]);
  }
  get rangeCount() {
    return this[STATE].range === null ? 0 : 1;
  }
  get type() {
    return this[STATE].range === null ? "None" : this.isCollapsed ? "Caret" : "Range";
  }
  getRangeAt(index) {
    if (index >>> 0 >= this.rangeCount) throw new DOMException(`There is no range ${index}`, "IndexSizeError");
    return this[STATE].range;
  }
  addRange(range) {
    if (this[STATE].range === null && range[STATE].start.node.isConnected) this[STATE] = { range, isBackward: false };
  }
  removeRange(range) {
    if (range === this[STATE].range) this[STATE].range = null;
  }
  removeAllRanges() {
    this[STATE].range = null;
  }
  collapse(node, offset) {
    if (node === null) this[STATE].range = null;
    else select(this[STATE], pointAt(node, offset));
  }
  collapseToStart() {
    select(this[STATE], requireRange(this[STATE]).start);
  }
  collapseToEnd() {
    select(this[STATE], requireRange(this[STATE]).end);
  }
  extend(node, offset) {
    requireRange(this[STATE]);
    select(this[STATE], anchorOf(this[STATE]), pointAt(node, offset));
  }
  setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset) {
    select(this[STATE], pointAt(anchorNode, anchorOffset), pointAt(focusNode, focusOffset));
  }
  selectAllChildren(node) {
    select(this[STATE], pointAt(node, 0), pointAt(node, lengthOfNode(node)));
  }
  containsNode(node, allowsPartial) {
    const { range } = this[STATE];
    if (range === null) return false;
    return allowsPartial
      ? range.intersectsNode(node)
      : range.isPointInRange(node, 0) && range.isPointInRange(node, lengthOfNode(node));
  }
  deleteFromDocument() {
    this[STATE].range?.deleteContents();
  }
  modify() {}
  toString() {
    return `${this[STATE].range ?? ""}`;
  }
}
const ALIASES = {
  empty: "removeAllRanges",
  setPosition: "collapse",
  baseNode: "anchorNode",
  baseOffset: "anchorOffset",
  extentNode: "focusNode",
  extentOffset: "focusOffset",
};
for (const [alias, name] of entries(ALIASES))
  defineProperty(Selection.prototype, alias, getOwnPropertyDescriptor(Selection.prototype, name));

function selectionOf(document) {
  const state = document[STATE];
  if (state.window === null) return null;
  const selection = (state.selection ??= create(Selection.prototype));
  selection[STATE] ??= { range: null, isBackward: false };
  return selection;
}

/** @partial Document */
export class DocumentSelection {
  getSelection() {
    return selectionOf(this);
  }
}

/** @partial Window */
export class WindowSelection {
  getSelection() {
    return selectionOf(realm.document);
  }
}
