// https://dom.spec.whatwg.org/#concept-node-clone
import { load } from "../host.js";
import { assign, create, getPrototypeOf } from "../webidl/intrinsics.js";
import { createCharacterData, createText } from "./character-data.js";
import { allocateElement } from "./create-element.js";
import { createFragment } from "./document-fragment.js";
import { createDocument } from "./document.js";
import {
  ATTRIBUTES,
  ATTRIBUTE_NODE,
  DATA,
  DOCUMENT,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  ELEMENT_NODE,
  EXTRAS,
  FIRST,
  HOST,
  NAME,
  NAMESPACE,
  NEXT,
  ON_CLONE,
  PARENT,
  PREFIX,
  SHADOW,
  STATE,
  TEXT_NODE,
  TYPE,
  extrasOf,
} from "./fields.js";
import { appendUnseen, insert, remove } from "./mutation.js";
import { requireNode } from "./validity.js";

function cloneAlone(node, document, deep) {
  const type = node[TYPE];
  if (type === TEXT_NODE) return createText(document, node[DATA]);
  if (type === DOCUMENT_FRAGMENT_NODE) return createFragment(document);
  if (type === ATTRIBUTE_NODE)
    return assign(document.createAttributeNS(node.namespaceURI, node.name), { value: node.value });
  if (type === DOCUMENT_TYPE_NODE)
    return load("dom/document-type.js").createDoctype(document, node.name, node.publicId, node.systemId);
  if (type !== ELEMENT_NODE) {
    const copy = createCharacterData(getPrototypeOf(node).constructor, document, node[DATA]);
    if (node[NAME] !== undefined) copy[NAME] = node[NAME];
    return copy;
  }
  const copy = allocateElement(document, node[NAME], node[NAMESPACE], assign(create(null), node[ATTRIBUTES]));
  if (node[PREFIX] !== null) copy[PREFIX] = node[PREFIX];
  if (node[EXTRAS]?.attributeNamespaces)
    extrasOf(copy).attributeNamespaces = assign(create(null), node[EXTRAS].attributeNamespaces);
  node[ON_CLONE]?.(copy, deep);
  if (node[SHADOW]?.clonable) cloneChildren(node[SHADOW], copy.attachShadow(node[SHADOW]));
  return copy;
}

/** `target` is new, so nothing observes it. */
export function cloneChildren(source, target) {
  const document = target[DOCUMENT];
  let parent = target;
  for (let node = source[FIRST]; node !== null;) {
    const copy = cloneAlone(node, document, true);
    appendUnseen(parent, copy);
    if (node[FIRST] !== null) {
      parent = copy;
      node = node[FIRST];
      continue;
    }
    for (; node[NEXT] === null && node[PARENT] !== source; node = node[PARENT]) parent = parent[PARENT];
    node = node[NEXT];
  }
}

function cloneDocument(original, deep) {
  const { contentType, url, isQuirks, encoding } = original[STATE];
  const document = createDocument(contentType, url);
  assign(document[STATE], { isQuirks, encoding });
  for (let child = deep ? original[FIRST] : null; child !== null; child = child[NEXT])
    insert(document, clone(child, document, true), null);
  return document;
}

export function clone(node, document, deep) {
  if (node[HOST] !== undefined) throw new DOMException("A shadow root cannot be cloned", "NotSupportedError");
  const copy = cloneAlone(node, document, deep);
  if (deep) cloneChildren(node, copy);
  document[STATE].upgradeWithin?.(copy);
  return copy;
}

/** @partial Node */
export class NodeCloning {
  cloneNode(deep) {
    return this[TYPE] === DOCUMENT_NODE ? cloneDocument(this, !!deep) : clone(this, this[DOCUMENT], !!deep);
  }
}

function requireMovable(node) {
  if (requireNode(node)[TYPE] === DOCUMENT_NODE) throw new DOMException("A document cannot move", "NotSupportedError");
  return node;
}

/** @partial Document */
export class DocumentImporting {
  importNode(node, deep) {
    return clone(requireMovable(node), this, typeof deep === "object" && deep !== null ? !deep.selfOnly : !!deep);
  }
  adoptNode(node) {
    if (requireMovable(node)[PARENT] !== null) remove(node);
    if (node[DOCUMENT] !== this) load("dom/adopt.js").adopt(node, this);
    return node;
  }
}
