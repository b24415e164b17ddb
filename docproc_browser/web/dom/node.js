// https://dom.spec.whatwg.org/#interface-node
import { load } from "../host.js";
import { defineConstants, illegalConstructor } from "../webidl/interfaces.js";
import { getPrototypeOf } from "../webidl/intrinsics.js";
import { createText } from "./character-data.js";
import { EventTarget } from "./event-target.js";
import {
  CONNECTED,
  DOCUMENT,
  ELEMENT_NODE,
  EXTRAS,
  FIRST,
  LAST,
  NEXT,
  PARENT,
  PREVIOUS,
  TYPE,
  UNBUILT,
  extrasOf,
} from "./fields.js";
import { insert, remove, replaceAllChildren, replaceChildren } from "./mutation.js";
import { descendantText, isInclusiveAncestor } from "./traversal.js";
import { ensureInsertable, requireChild, requireNode } from "./validity.js";

/** @global */
export class Node extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get nodeType() {
    return this[TYPE];
  }
  // Each kind of node has its own. Sanitizers call this one, which a form's controls cannot shadow.
  get nodeName() {
    return this[TYPE] && Reflect.get(getPrototypeOf(this), "nodeName", this);
  }
  get ownerDocument() {
    return this[DOCUMENT] === this ? null : this[DOCUMENT];
  }
  get isConnected() {
    return this[CONNECTED] || (this[PARENT]?.[CONNECTED] ?? false);
  }
  get parentNode() {
    return this[PARENT];
  }
  get parentElement() {
    return this[PARENT]?.[TYPE] === ELEMENT_NODE ? this[PARENT] : null;
  }
  get firstChild() {
    return this[FIRST];
  }
  get lastChild() {
    return this[LAST];
  }
  get previousSibling() {
    return this[PREVIOUS];
  }
  get nextSibling() {
    return this[NEXT];
  }
  get childNodes() {
    return (extrasOf(this).childNodes ??= load("dom/node-list.js").createChildList(this));
  }
  get nodeValue() {
    return null;
  }
  set nodeValue(_ignored) {}
  get textContent() {
    return this[DOCUMENT] === this ? null : descendantText(this);
  }
  set textContent(value) {
    const text = `${value ?? ""}`;
    if (this[DOCUMENT] !== this) replaceAllChildren(this, text === "" ? null : createText(this[DOCUMENT], text));
  }
  hasChildNodes() {
    return this[FIRST] !== null;
  }
  contains(other) {
    return other != null && isInclusiveAncestor(this, requireNode(other));
  }
  appendChild(node) {
    ensureInsertable(this, node);
    insert(this, node, null);
    return node;
  }
  insertBefore(node, child) {
    ensureInsertable(this, node);
    if (child != null) requireChild(this, child);
    insert(this, node, child ?? null);
    return node;
  }
  replaceChild(node, child) {
    requireChild(this, child);
    ensureInsertable(this, node, child);
    replaceChildren(this, node === child ? [] : [child], node, child[NEXT] === node ? node[NEXT] : child[NEXT]);
    return child;
  }
  removeChild(child) {
    requireChild(this, child);
    remove(child);
    return child;
  }
}

// What a node that is not an element has, unless it says otherwise.
for (const field of [PARENT, PREVIOUS, NEXT, FIRST, LAST, EXTRAS, UNBUILT]) Node.prototype[field] = null;
Node.prototype[CONNECTED] = false;

defineConstants(Node, {
  ELEMENT_NODE: 1,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: 3,
  CDATA_SECTION_NODE: 4,
  ENTITY_REFERENCE_NODE: 5,
  ENTITY_NODE: 6,
  PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
  NOTATION_NODE: 12,
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
});
