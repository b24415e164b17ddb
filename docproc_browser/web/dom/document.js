// https://dom.spec.whatwg.org/#interface-document
import { realm } from "../host.js";
import { create, toLowerCase } from "../webidl/intrinsics.js";
import { createComment, createText } from "./character-data.js";
import { createElement, validateElementName } from "./create-element.js";
import { createFragment } from "./document-fragment.js";
import { CONNECTED, DOCUMENT, DOCUMENT_NODE, FIRST, HTML_NS, NEXT, STATE, TYPE, isHtmlElement } from "./fields.js";
import { Node } from "./node.js";
import { elementFrom, findElementById } from "./traversal.js";

/** @global */
export class Document extends Node {
  constructor() {
    return createDocument("application/xml", "about:blank", new.target);
  }
  get nodeName() {
    return "#document";
  }
  get documentElement() {
    return elementFrom(this[FIRST], NEXT);
  }
  get head() {
    return childOfRoot(this, "head", "head");
  }
  get defaultView() {
    return this[STATE].window;
  }
  get readyState() {
    return this[STATE].readyState;
  }
  get currentScript() {
    return this[STATE].currentScript;
  }
  getElementById(id) {
    return findElementById(this, `${id}`);
  }
  createElement(name, options) {
    const { isHtml, contentType } = this[STATE];
    const namespace = isHtml || contentType === "application/xhtml+xml" ? HTML_NS : null;
    return createElement(
      this,
      validateElementName(isHtml ? toLowerCase(`${name}`) : `${name}`),
      namespace,
      null,
      options?.is,
    );
  }
  createTextNode(data) {
    return createText(this, `${data}`);
  }
  createComment(data) {
    return createComment(this, `${data}`);
  }
  createDocumentFragment() {
    return createFragment(this);
  }
}
Document.prototype[TYPE] = DOCUMENT_NODE;
Document.prototype[CONNECTED] = true;

/** @global */
export class HTMLDocument extends Document {}

function childOfRoot(document, name, otherName) {
  const root = elementFrom(document[FIRST], NEXT);
  let child = isHtmlElement(root, "html") ? root[FIRST] : null;
  while (child !== null && !isHtmlElement(child, name) && !isHtmlElement(child, otherName)) child = child[NEXT];
  return child;
}

export function bodyOf(document) {
  return childOfRoot(document, "body", "frameset");
}

export function createDocument(
  contentType,
  url = "about:blank",
  Interface = contentType === "text/html" ? HTMLDocument : Document,
) {
  const document = create(Interface.prototype);
  document[DOCUMENT] = document;
  document[STATE] = {
    __proto__: null,
    contentType,
    isHtml: contentType === "text/html",
    url,
    fallbackBaseUrl: url === "about:blank" && realm.document !== null ? realm.document[STATE].url : null,
    baseElements: null,
    encoding: "utf-8",
    isQuirks: false,
    readyState: "complete",
    currentScript: null,
    window: null, // null where the document is not displayed, and so runs no scripts
    ids: create(null), // arrays of the built, connected elements, by id in lower case for the sake of quirks mode
    native: null, // the parse that unbuilt elements belong to; see html/parser.js
    parser: null,
  };
  return document;
}
