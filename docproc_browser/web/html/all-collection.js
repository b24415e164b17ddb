// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmlallcollection-interface
import { ATTRIBUTES, DOCUMENT, NAME, STATE, extrasOf } from "../dom/fields.js";
import { FollowedElements, LiveElements, createCollection } from "../dom/html-collection.js";
import { attributeHint, candidatesForId, findElements, rootOf, sortInTreeOrder } from "../dom/traversal.js";
import { host, realm } from "../host.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { wordSet } from "../webidl/intrinsics.js";
import { groupsByName } from "./collections.js";

const NAMEABLE = wordSet("a button embed form frame frameset iframe img input map meta object select textarea");

/** @global */
export class HTMLAllCollection extends Unconstructible {
  get length() {
    return this[STATE].length();
  }
  item(key) {
    return this[STATE].call(key);
  }
  namedItem(name) {
    return this[STATE].named(`${name}`);
  }
}
makeIterable(HTMLAllCollection);

/** What calling a collection gives, for an index or a name. */
export function itemOrNamed(source, key) {
  return key === undefined ? null : /^\d+$/.test(key) ? source.item(+key) : source.named(`${key}`);
}

const hintForName = (name) => `:is(${attributeHint("id", "=", name)},${attributeHint("name", "=", name)})`;

function findInDocument(document, name, test) {
  const candidates = new Set([...candidatesForId(document, name), ...(groupsByName(document)[name] ?? [])]);
  return sortInTreeOrder([...candidates].filter((element) => test(element) && rootOf(element) === document));
}

class AllElements extends FollowedElements {
  #root;
  constructor(root) {
    const test = () => true;
    super(() => findElements(root, "*", test), false, { __proto__: null, root, hint: "*", test });
    this.#root = root;
  }
  // Looking up a name builds only the elements that have it.
  named(name) {
    const hasName = ({ [ATTRIBUTES]: attributes, [NAME]: tag }) =>
      attributes.id === name || (attributes.name === name && tag in NAMEABLE);
    const root = this.#root;
    const find = () =>
      root === root[DOCUMENT] ? findInDocument(root, name, hasName) : findElements(root, hintForName(name), hasName);
    const found = name === "" ? [] : find();
    return found.length > 1 ? createCollection(new LiveElements(find)) : (found[0] ?? null);
  }
  call(key, index) {
    const found = itemOrNamed(this, key);
    return index === undefined || found?.[DOCUMENT] ? found : (found?.[index] ?? null);
  }
}

export function allBelow(root) {
  const extras = extrasOf(root);
  if ("all" in extras) return extras.all;
  extras.all = createIndexed(HTMLAllCollection, new AllElements(root));
  // Pages tell Internet Explorer by whether it is truthy.
  if (!realm.settings.explorer) host("platform.mark_as_document_all", extras.all);
  return extras.all;
}

/** @partial Document */
export class DocumentAll {
  get all() {
    return allBelow(this);
  }
}
