// https://dom.spec.whatwg.org/#interface-htmlcollection
import { agent } from "../host.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { illegalConstructor } from "../webidl/interfaces.js";
import { ATTRIBUTES, STATE } from "./fields.js";

/** @global */
export class HTMLCollection {
  constructor() {
    throw illegalConstructor();
  }
  get length() {
    return this[STATE].length();
  }
  item(index) {
    return this[STATE].item(index >>> 0);
  }
  namedItem(name) {
    return this[STATE].named(`${name}`);
  }
}
makeIterable(HTMLCollection);

/** The source of a live collection: it calls `find` again only after a change. */
export class LiveElements {
  #find;
  #versionName;
  #version = -1;
  #elements;
  /** Without `readsAttributes`, only a change to a child list can change the result. */
  constructor(find, readsAttributes = true) {
    this.#find = find;
    this.#versionName = readsAttributes ? "version" : "treeVersion";
  }
  elements() {
    if (this.#version !== agent[this.#versionName]) {
      this.#elements = this.#find();
      this.#version = agent[this.#versionName];
    }
    return this.#elements;
  }
  length() {
    return this.elements().length;
  }
  item(index) {
    return this.elements()[index] ?? null;
  }
  named(name) {
    const elements = this.elements();
    for (let i = 0; i < elements.length && name !== ""; i++) {
      const attributes = elements[i][ATTRIBUTES];
      if (attributes.id === name || attributes.name === name) return elements[i];
    }
    return null;
  }
}

export function createCollection(find, readsAttributes = true) {
  return createIndexed(HTMLCollection, new LiveElements(find, readsAttributes));
}
