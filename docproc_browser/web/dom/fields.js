// The keys of nodes' internal fields. Symbols stay out of for...in and JSON, and registered ones work across realms.

export const TYPE = Symbol.for("dom:type");
export const DOCUMENT = Symbol.for("dom:document"); // a document's is itself
export const PARENT = Symbol.for("dom:parent");
export const PREVIOUS = Symbol.for("dom:previous"); // reading either of these builds a sparse parent's children
export const NEXT = Symbol.for("dom:next");
export const FIRST = Symbol.for("dom:first"); // reading either of these builds an element's children
export const LAST = Symbol.for("dom:last");
export const UNBUILT = Symbol.for("dom:unbuilt"); // the native id of an element whose children are not built, or 0
// A sparse element has a negative UNBUILT, and only the children that a search has reached. These two link them.
export const FIRST_REACHED = Symbol.for("dom:firstReached");
export const NEXT_REACHED = Symbol.for("dom:nextReached");
export const PRISTINE = Symbol.for("dom:pristine"); // the native id of an element with no change below it, or 0
export const CONNECTED = Symbol.for("dom:connected"); // not kept for text and comments
export const NAME = Symbol.for("dom:name"); // the local name
export const NAMESPACE = Symbol.for("dom:namespace");
export const PREFIX = Symbol.for("dom:prefix");
export const ATTRIBUTES = Symbol.for("dom:attributes"); // values by qualified name; change them in dom/attributes.js
export const DATA = Symbol.for("dom:data");
export const SHADOW = Symbol.for("dom:shadow");
export const HOST = Symbol.for("dom:host");
export const CONTENT = Symbol.for("dom:content"); // a template's fragment
export const EXTRAS = Symbol.for("dom:extras"); // see extrasOf
export const STATE = Symbol.for("dom:state"); // of a document, an event or a collection
export const LISTENERS = Symbol.for("dom:listeners");

// Methods that an element may have, for the standard's steps of the same meaning.
export const ON_CREATE = Symbol.for("dom:onCreate");
export const ON_CONNECT = Symbol.for("dom:onConnect"); // after the whole insertion
export const ON_DISCONNECT = Symbol.for("dom:onDisconnect");
export const ON_ATTRIBUTE = Symbol.for("dom:onAttribute"); // (name, value, oldValue); not for the parser's
export const ON_CHILDREN = Symbol.for("dom:onChildren");
export const ON_CLONE = Symbol.for("dom:onClone"); // (copy, deep)
export const BEFORE_ACTIVATE = Symbol.for("dom:beforeActivate"); // may return a function that undoes it
export const ACTIVATE = Symbol.for("dom:activate"); // (event)

export const ELEMENT_NODE = 1;
export const ATTRIBUTE_NODE = 2;
export const TEXT_NODE = 3;
export const CDATA_SECTION_NODE = 4;
export const PROCESSING_INSTRUCTION_NODE = 7;
export const COMMENT_NODE = 8;
export const DOCUMENT_NODE = 9;
export const DOCUMENT_TYPE_NODE = 10;
export const DOCUMENT_FRAGMENT_NODE = 11;

export const HTML_NS = "http://www.w3.org/1999/xhtml";
export const SVG_NS = "http://www.w3.org/2000/svg";
export const MATHML_NS = "http://www.w3.org/1998/Math/MathML";

/** What few nodes have, such as a class list or a control's value, by any name that its owner picks. */
export function extrasOf(node) {
  return (node[EXTRAS] ??= { __proto__: null });
}

export function isHtmlElement(node, name) {
  return node !== null && node[NAME] === name && node[NAMESPACE] === HTML_NS;
}
