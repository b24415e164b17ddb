// What a document says of itself. https://html.spec.whatwg.org/multipage/dom.html#the-document-object
import { bodyOf } from "../dom/document.js";
import { CONNECTED, DOCUMENT_TYPE_NODE, FIRST, HOST, NEXT, STATE, TYPE } from "../dom/fields.js";
import { rootOf } from "../dom/traversal.js";
import { load } from "../host.js";
import { defineFixedValues } from "../webidl/interfaces.js";

const characterSetOf = (document) => load("html/document-legacy.js").encodingName(document[STATE].encoding);

/** @partial Document: prerendering wasDiscarded */
export class DocumentStatus {
  get activeElement() {
    let element = this[STATE].focused;
    while (element?.[CONNECTED] && rootOf(element) !== this) element = rootOf(element)[HOST];
    return element?.[CONNECTED] ? element : bodyOf(this);
  }
  get doctype() {
    let child = this[FIRST];
    while (child !== null && child[TYPE] !== DOCUMENT_TYPE_NODE) child = child[NEXT];
    return child;
  }
  get characterSet() {
    return characterSetOf(this);
  }
  get charset() {
    return characterSetOf(this);
  }
  get inputEncoding() {
    return characterSetOf(this);
  }
  get hidden() {
    return this[STATE].window === null;
  }
  get visibilityState() {
    return this[STATE].window === null ? "hidden" : "visible";
  }
  async hasStorageAccess() {
    return load("html/secure-context.js").isSecureContext;
  }
  async requestStorageAccess() {}
  hasFocus() {
    return this[STATE].window !== null;
  }
}
defineFixedValues(DocumentStatus, { prerendering: false, wasDiscarded: false });
