// https://dom.spec.whatwg.org/#interface-documenttype
import { defineStateGetters } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { DOCUMENT, DOCUMENT_TYPE_NODE, STATE, TYPE } from "./fields.js";
import { Node } from "./node.js";

/** @global */
export class DocumentType extends Node {
  get textContent() {
    return null;
  }
  set textContent(_ignored) {}
}
defineStateGetters(DocumentType, "name nodeName=name publicId systemId");
DocumentType.prototype[TYPE] = DOCUMENT_TYPE_NODE;

export function createDoctype(document, name, publicId = "", systemId = "") {
  const doctype = create(DocumentType.prototype);
  doctype[DOCUMENT] = document;
  doctype[STATE] = { name, publicId, systemId };
  return doctype;
}
