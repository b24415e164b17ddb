// https://dom.spec.whatwg.org/#interface-characterdata
import { realm } from "../host.js";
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

export function createCharacterData({ prototype }, document, data) {
  // prettier-ignore
  return {
    __proto__: prototype, [DOCUMENT]: document, [DATA]: data, [PARENT]: null, [PREVIOUS]: null, [NEXT]: null,
    [UNBUILT]: null,
  };
}

export function createText(document, data) {
  return createCharacterData(Text, document, data);
}

export function createComment(document, data) {
  return createCharacterData(Comment, document, data);
}
