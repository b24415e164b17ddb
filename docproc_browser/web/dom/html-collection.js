// https://dom.spec.whatwg.org/#interface-htmlcollection
import { agent, load } from "../host.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { toSpliced } from "../webidl/intrinsics.js";
import { ATTRIBUTES, STATE } from "./fields.js";
import { childElements, findElements } from "./traversal.js";

/** @global */
export class HTMLCollection extends Unconstructible {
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

// Elements found, summed over one collection's searches, after which following its changes is cheaper.
const SEARCH_BUDGET = 1000;
const SEARCH_OVERHEAD = 50;

/** The same for a list that dom/live-updates.js can follow by its `rule`. The array may change under its reader. */
export class FollowedElements extends LiveElements {
  #rule;
  #follower = null;
  #last = null;
  #spent = -SEARCH_BUDGET;
  #changes = { __proto__: null, count: 0 };
  constructor(find, readsAttributes, rule) {
    super(find, readsAttributes);
    this.#rule = rule;
  }
  elements() {
    if (this.#follower?.elements) {
      this.#follower.unread = 0;
      return this.#follower.elements;
    }
    const elements = super.elements();
    if (elements === this.#last) return elements;
    if (this.#last !== null) this.#spent += elements.length + SEARCH_OVERHEAD;
    this.#last = elements;
    this.#changes.count++;
    if (this.#spent > 0) {
      this.#follower = load("dom/live-updates.js").follow(this.#rule, toSpliced(elements, 0, 0), this.#changes);
      this.#spent = -SEARCH_BUDGET;
    }
    return elements;
  }
  /** Grows whenever the list may have changed. */
  revision() {
    this.elements();
    return this.#changes.count;
  }
}

/** The elements below `root` that pass `test`. `hint` is as for findElements. */
export function followBelow(root, hint, test, readsAttributes = false) {
  return new FollowedElements(() => findElements(root, hint, test), readsAttributes, {
    __proto__: null,
    root,
    test,
    hint,
  });
}

/** The children of `root` that pass `test`, which reads no attribute. */
export function followChildren(root, test) {
  return new FollowedElements(() => childElements(root, test), false, { __proto__: null, root, test });
}

export function createCollection(source) {
  return createIndexed(HTMLCollection, source);
}
