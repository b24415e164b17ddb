// The live collections of documents and elements. https://html.spec.whatwg.org/multipage/dom.html#dom-tree-accessors
import { ATTRIBUTES, HTML_NS, NAME, NAMESPACE, extrasOf, isHtmlElement } from "../dom/fields.js";
import { LiveElements, createCollection } from "../dom/html-collection.js";
import { findElements } from "../dom/traversal.js";
import { load } from "../host.js";
import { createIndexed } from "../webidl/indexed.js";

/** The node's one collection of this name. */
export function collectionOf(node, key, find, readsAttributes = false) {
  return (extrasOf(node)[`${key} collection`] ??= createCollection(find, readsAttributes));
}

export function descendantsNamed(root, name) {
  return collectionOf(root, name, () => findElements(root, name, (element) => isHtmlElement(element, name)));
}

export function createLiveList(find, Interface = load("dom/node-list.js").NodeList) {
  return createIndexed(Interface, new LiveElements(find));
}

const isLink = (element) =>
  (element[NAME] === "a" || element[NAME] === "area") &&
  element[NAMESPACE] === HTML_NS &&
  "href" in element[ATTRIBUTES];
const isAnchor = (element) => isHtmlElement(element, "a") && "name" in element[ATTRIBUTES];

/** @partial Document */
export class DocumentCollections {
  get forms() {
    return descendantsNamed(this, "form");
  }
  get images() {
    return descendantsNamed(this, "img");
  }
  get scripts() {
    return descendantsNamed(this, "script");
  }
  get embeds() {
    return descendantsNamed(this, "embed");
  }
  get plugins() {
    return descendantsNamed(this, "embed");
  }
  get links() {
    return collectionOf(this, "links", () => findElements(this, "[href]", isLink), true);
  }
  get anchors() {
    return collectionOf(this, "anchors", () => findElements(this, "a[name]", isAnchor), true);
  }
  get applets() {
    return collectionOf(this, "applets", () => []);
  }
  getElementsByName(name) {
    name = `${name}`;
    const isNamed = (element) => element[ATTRIBUTES].name === name && element[NAMESPACE] === HTML_NS;
    return (extrasOf(this)[`named ${name}`] ??= createLiveList(() => findElements(this, "[name]", isNamed)));
  }
}
