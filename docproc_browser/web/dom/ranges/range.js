// https://dom.spec.whatwg.org/#interface-range
import { load, realm } from "../../host.js";
import { Unconstructible, defineConstants } from "../../webidl/interfaces.js";
import { create } from "../../webidl/intrinsics.js";
import { DATA, PARENT, STATE } from "../fields.js";
import { rootOf } from "../traversal.js";
import { requireNode } from "../validity.js";
import {
  commonAncestor,
  comparePoints,
  isCollapsed,
  lengthOfNode,
  pointAfter,
  pointAt,
  pointBefore,
  setEnd,
  setPoints,
  setStart,
} from "./boundaries.js";

const contents = () => load("dom/ranges/contents.js");

/** @global */
export class AbstractRange extends Unconstructible {
  get startContainer() {
    return this[STATE].start.node;
  }
  get startOffset() {
    return this[STATE].start.offset;
  }
  get endContainer() {
    return this[STATE].end.node;
  }
  get endOffset() {
    return this[STATE].end.offset;
  }
  get collapsed() {
    return isCollapsed(this[STATE]);
  }
}

/** @global */
export class StaticRange extends AbstractRange {
  constructor({ startContainer, startOffset, endContainer, endOffset }) {
    const range = create(new.target.prototype);
    range[STATE] = {
      start: { node: startContainer, offset: startOffset },
      end: { node: endContainer, offset: endOffset },
    };
    return range;
  }
}

const sharesTree = (range, node) => rootOf(requireNode(node)) === rootOf(range[STATE].start.node);

function requireSameTree(range, node) {
  if (!sharesTree(range, node)) throw new DOMException("The node is not in the range's tree", "WrongDocumentError");
}

/** @global */
export class Range extends AbstractRange {
  constructor() {
    return createRange({ node: realm.document, offset: 0 }, new.target);
  }
  get commonAncestorContainer() {
    return commonAncestor(this[STATE]);
  }
  setStart(node, offset) {
    setStart(this[STATE], pointAt(node, offset));
  }
  setEnd(node, offset) {
    setEnd(this[STATE], pointAt(node, offset));
  }
  setStartBefore(node) {
    setStart(this[STATE], pointBefore(node));
  }
  setStartAfter(node) {
    setStart(this[STATE], pointAfter(node));
  }
  setEndBefore(node) {
    setEnd(this[STATE], pointBefore(node));
  }
  setEndAfter(node) {
    setEnd(this[STATE], pointAfter(node));
  }
  collapse(toStart) {
    setPoints(this[STATE], toStart ? this[STATE].start : this[STATE].end);
  }
  selectNode(node) {
    setPoints(this[STATE], pointBefore(node), pointAfter(node));
  }
  selectNodeContents(node) {
    setPoints(this[STATE], pointAt(node, 0), { node, offset: lengthOfNode(node) });
  }
  compareBoundaryPoints(how, other) {
    if (!(how >= 0 && how <= 3)) throw new DOMException("The comparison is not one of the four", "NotSupportedError");
    requireSameTree(this, other[STATE].start.node);
    const own = how === Range.START_TO_END || how === Range.END_TO_END ? "end" : "start";
    return comparePoints(this[STATE][own], other[STATE][how >= Range.END_TO_END ? "end" : "start"]);
  }
  comparePoint(node, offset) {
    requireSameTree(this, node);
    const point = pointAt(node, offset);
    return comparePoints(point, this[STATE].start) < 0 ? -1 : Math.max(comparePoints(point, this[STATE].end), 0);
  }
  isPointInRange(node, offset) {
    return sharesTree(this, node) && this.comparePoint(node, offset) === 0;
  }
  intersectsNode(node) {
    if (!sharesTree(this, node)) return false;
    const { start, end } = this[STATE];
    return (
      node[PARENT] === null || (comparePoints(pointBefore(node), end) < 0 && comparePoints(pointAfter(node), start) > 0)
    );
  }
  deleteContents() {
    contents().contentsOf(this[STATE], true);
  }
  extractContents() {
    return contents().contentsOf(this[STATE], true);
  }
  cloneContents() {
    return contents().contentsOf(this[STATE], false);
  }
  insertNode(node) {
    contents().insertIntoRange(this[STATE], node);
  }
  surroundContents(wrapper) {
    contents().surroundContents(this[STATE], requireNode(wrapper));
  }
  cloneRange() {
    const copy = createRange(this[STATE].start);
    setPoints(copy[STATE], this[STATE].start, this[STATE].end);
    return copy;
  }
  detach() {}
  toString() {
    return contents().textOfRange(this[STATE]);
  }
  createContextualFragment(markup) {
    const { contextElement, parseFragment } = load("html/markup.js");
    const { node } = this[STATE].start;
    return parseFragment(contextElement(node[DATA] === undefined ? node : (node[PARENT] ?? node)), `${markup}`, true);
  }
}
defineConstants(Range, { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 });

/** A collapsed range. One at a document's start cannot move, so it follows no changes until it is set. */
export function createRange(point, Interface = Range) {
  const range = create(Interface.prototype);
  range[STATE] = { start: point, end: point };
  return range;
}

/** @partial Document */
export class RangeCreation {
  createRange() {
    return createRange({ node: this, offset: 0 });
  }
}
