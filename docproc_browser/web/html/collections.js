// The live collections of documents and elements. https://html.spec.whatwg.org/multipage/dom.html#dom-tree-accessors
import { ATTRIBUTES, HTML_NS, NAME, NAMESPACE, extrasOf, isHtmlElement } from "../dom/fields.js";
import { LiveElements, createCollection, followBelow } from "../dom/html-collection.js";
import { agent, load } from "../host.js";
import { createIndexed } from "../webidl/indexed.js";
import { create, push } from "../webidl/intrinsics.js";

/** The node's one collection of this name. */
export function collectionOf(node, key, makeSource) {
  return (extrasOf(node)[`${key} collection`] ??= createCollection(makeSource()));
}

export function descendantsNamed(root, name) {
  return collectionOf(root, name, () => followBelow(root, name, (element) => isHtmlElement(element, name)));
}

export function createLiveList(find, Interface = load("dom/node-list.js").NodeList) {
  return createIndexed(Interface, new LiveElements(find));
}

const isLink = (element) =>
  (element[NAME] === "a" || element[NAME] === "area") &&
  element[NAMESPACE] === HTML_NS &&
  "href" in element[ATTRIBUTES];
const isAnchor = (element) => isHtmlElement(element, "a") && "name" in element[ATTRIBUTES];

const hasName = (element) => "name" in element[ATTRIBUTES] && element[NAMESPACE] === HTML_NS;

/** One search serves every name, since pages ask for their fields one by one. */
export function groupsByName(document) {
  const index = (extrasOf(document).nameIndex ??= {
    __proto__: null,
    named: followBelow(document, "[name]", hasName, true),
    version: -1,
    groups: null,
  });
  const version = index.named.revision() + agent.namingVersion;
  if (index.version !== version) {
    const elements = index.named.elements();
    index.version = version;
    index.groups = create(null);
    for (let i = 0; i < elements.length; i++) push((index.groups[elements[i][ATTRIBUTES].name] ??= []), elements[i]);
  }
  return index.groups;
}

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
    return collectionOf(this, "links", () => followBelow(this, "[href]", isLink, true));
  }
  get anchors() {
    return collectionOf(this, "anchors", () => followBelow(this, "a[name]", isAnchor, true));
  }
  get applets() {
    return collectionOf(this, "applets", () => new LiveElements(() => []));
  }
  getElementsByName(name) {
    name = `${name}`;
    const find = () => groupsByName(this)[name] ?? [];
    return (extrasOf(this)[`named ${name}`] ??= createLiveList(find));
  }
}
