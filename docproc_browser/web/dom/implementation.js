// https://dom.spec.whatwg.org/#interface-domimplementation
import { load } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { createText } from "./character-data.js";
import { allocateElement } from "./create-element.js";
import { createDoctype } from "./document-type.js";
import { createDocument } from "./document.js";
import { HTML_NS, STATE, SVG_NS } from "./fields.js";
import { appendUnseen, insert } from "./mutation.js";

function addElement(document, parent, name) {
  const element = allocateElement(document, name, HTML_NS);
  appendUnseen(parent, element);
  return element;
}

/** @global */
export class DOMImplementation extends Unconstructible {
  hasFeature() {
    return true;
  }
  createDocumentType(name, publicId, systemId) {
    return createDoctype(this[STATE], `${name}`, `${publicId}`, `${systemId}`);
  }
  createHTMLDocument(title) {
    const document = createDocument("text/html");
    const root = allocateElement(document, "html", HTML_NS);
    const head = addElement(document, root, "head");
    if (title !== undefined) appendUnseen(addElement(document, head, "title"), createText(document, `${title}`));
    addElement(document, root, "body");
    insert(document, createDoctype(document, "html"), null);
    insert(document, root, null);
    return document;
  }
  createDocument(namespace, name, doctype) {
    const type =
      namespace === HTML_NS ? "application/xhtml+xml" : namespace === SVG_NS ? "image/svg+xml" : "application/xml";
    const document = load("dom/xml-nodes.js").createXmlDocument(type);
    if (doctype != null) document.appendChild(doctype);
    if (name !== null && name !== "") insert(document, document.createElementNS(namespace, name), null);
    return document;
  }
}

/** @partial Document */
export class DocumentImplementation {
  get implementation() {
    const implementation = (this[STATE].implementation ??= create(DOMImplementation.prototype));
    implementation[STATE] = this;
    return implementation;
  }
}
