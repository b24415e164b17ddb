// https://dom.spec.whatwg.org/#interface-documentfragment
import { realm } from "../host.js";
import { create } from "../webidl/intrinsics.js";
import { DOCUMENT, DOCUMENT_FRAGMENT_NODE, TYPE } from "./fields.js";
import { Node } from "./node.js";
import { findElementById } from "./traversal.js";

/** @global */
export class DocumentFragment extends Node {
  constructor() {
    return createFragment(realm.document, new.target);
  }
  get nodeName() {
    return "#document-fragment";
  }
  getElementById(id) {
    return findElementById(this, `${id}`);
  }
}
DocumentFragment.prototype[TYPE] = DOCUMENT_FRAGMENT_NODE;

export function createFragment(document, Interface = DocumentFragment) {
  const fragment = create(Interface.prototype);
  fragment[DOCUMENT] = document;
  return fragment;
}
