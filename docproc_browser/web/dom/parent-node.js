// https://dom.spec.whatwg.org/#interface-parentnode and its neighbours
import { load } from "../host.js";
import { indexOf } from "../webidl/intrinsics.js";
import { createText } from "./character-data.js";
import { createFragment } from "./document-fragment.js";
import { DOCUMENT, FIRST, LAST, NEXT, PARENT, PREVIOUS, STATE, TYPE, extrasOf } from "./fields.js";
import { insert, remove, replaceAllChildren, replaceChildren } from "./mutation.js";
import { elementFrom } from "./traversal.js";
import { ensureInsertable } from "./validity.js";

function listChildElements(parent) {
  const { createCollection, followChildren } = load("dom/html-collection.js");
  return createCollection(followChildren(parent, () => true));
}

const childElementsOf = (parent) => (extrasOf(parent).children ??= listChildElements(parent));

/** Turns nodes and strings into one node that may go into `parent`. */
function toInsertable(parent, values, replaced) {
  const toNode = (value) => (value?.[TYPE] === undefined ? createText(parent[DOCUMENT], `${value}`) : value);
  const node = values.length === 1 ? toNode(values[0]) : createFragment(parent[DOCUMENT]);
  for (let i = 0; i < values.length && values.length > 1; i++) {
    const child = toNode(values[i]);
    ensureInsertable(parent, child, replaced);
    insert(node, child, null);
  }
  ensureInsertable(parent, node, replaced);
  return node;
}

/** The nearest sibling that is not about to move. */
function stayingSibling(node, direction, values) {
  let sibling = node[direction];
  while (sibling !== null && indexOf(values, sibling) >= 0) sibling = sibling[direction];
  return sibling;
}

/** @partial Document DocumentFragment Element */
export class ParentNode {
  get children() {
    return childElementsOf(this);
  }
  get firstElementChild() {
    return elementFrom(this[FIRST], NEXT);
  }
  get lastElementChild() {
    return elementFrom(this[LAST], PREVIOUS);
  }
  get childElementCount() {
    return childElementsOf(this)[STATE].length();
  }
  prepend(...values) {
    insert(this, toInsertable(this, values), this[FIRST]);
  }
  append(...values) {
    insert(this, toInsertable(this, values), null);
  }
  replaceChildren(...values) {
    replaceAllChildren(this, toInsertable(this, values, elementFrom(this[FIRST], NEXT)));
  }
}

/** @partial Element CharacterData DocumentType */
export class ChildNode {
  get previousElementSibling() {
    return elementFrom(this[PREVIOUS], PREVIOUS);
  }
  get nextElementSibling() {
    return elementFrom(this[NEXT], NEXT);
  }
  before(...values) {
    const parent = this[PARENT];
    if (parent === null) return;
    const previous = stayingSibling(this, PREVIOUS, values);
    insert(parent, toInsertable(parent, values), previous === null ? parent[FIRST] : previous[NEXT]);
  }
  after(...values) {
    const parent = this[PARENT];
    const next = stayingSibling(this, NEXT, values);
    if (parent !== null) insert(parent, toInsertable(parent, values), next);
  }
  replaceWith(...values) {
    const parent = this[PARENT];
    if (parent === null) return;
    const next = stayingSibling(this, NEXT, values);
    const node = toInsertable(parent, values, this);
    replaceChildren(parent, this[PARENT] === parent && node !== this ? [this] : [], node, next);
  }
  remove() {
    if (this[PARENT] !== null) remove(this);
  }
}
