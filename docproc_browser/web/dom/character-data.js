// https://dom.spec.whatwg.org/#interface-characterdata
import { realm } from "../host.js";
import { construct } from "../webidl/intrinsics.js";
import { COMMENT_NODE, DATA, DOCUMENT, NEXT, PARENT, PREVIOUS, TEXT_NODE, TYPE, UNBUILT } from "./fields.js";
import { setData } from "./mutation.js";
import { Node } from "./node.js";

/** @global */
export class CharacterData extends Node {
  get data() {
    return this[DATA];
  }
  set data(value) {
    setData(this, value === null ? "" : `${value}`);
  }
  get nodeValue() {
    return this[DATA];
  }
  set nodeValue(value) {
    setData(this, `${value ?? ""}`);
  }
  get textContent() {
    return this[DATA];
  }
  set textContent(value) {
    setData(this, `${value ?? ""}`);
  }
  get length() {
    return this[DATA].length;
  }
}

/** @global */
export class Text extends CharacterData {
  constructor(data = "") {
    return createCharacterData(new.target, realm.document, `${data}`);
  }
  get nodeName() {
    return "#text";
  }
}
Text.prototype[TYPE] = TEXT_NODE;

/** @global */
export class Comment extends CharacterData {
  constructor(data = "") {
    return createCharacterData(new.target, realm.document, `${data}`);
  }
  get nodeName() {
    return "#comment";
  }
}
Comment.prototype[TYPE] = COMMENT_NODE;

class CharacterDataFields {
  [PARENT] = null;
  [PREVIOUS] = null;
  [NEXT] = null;
  [UNBUILT] = null;
  constructor(document, data) {
    this[DOCUMENT] = document;
    this[DATA] = data;
  }
}

export function createCharacterData(Interface, document, data) {
  return construct(CharacterDataFields, [document, data], Interface);
}

export function createText(document, data) {
  return construct(CharacterDataFields, [document, data], Text);
}

export function createComment(document, data) {
  return construct(CharacterDataFields, [document, data], Comment);
}
