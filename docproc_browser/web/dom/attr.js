// https://dom.spec.whatwg.org/#interface-attr and https://dom.spec.whatwg.org/#interface-namednodemap
// An element holds only strings; an Attr is a view of one, made when a script asks for it.
import { agent } from "../host.js";
import { IndexedList, createIndexed } from "../webidl/indexed.js";
import { defineStateGetters } from "../webidl/interfaces.js";
import { create, defineProperty, keys, split, toLowerCase } from "../webidl/intrinsics.js";
import { attributeName, setAttribute, validateAttributeName } from "./attributes.js";
import { ATTRIBUTES, ATTRIBUTE_NODE, DOCUMENT, STATE, TYPE, extrasOf } from "./fields.js";
import {
  attributeLocalName,
  attributeNamespace,
  extractNames,
  findAttributeName,
  setNamespacedAttribute,
  toNamespace,
} from "./namespaces.js";
import { Node } from "./node.js";

/** The attribute's state, brought up to date with its element. */
function current(attr) {
  const state = attr[STATE];
  const value = state.element?.[ATTRIBUTES][state.name];
  if (value === undefined) state.element = null;
  else state.value = value;
  return state;
}

/** @global */
export class Attr extends Node {
  get localName() {
    return attributeLocalName(this[STATE].name, this[STATE].namespace);
  }
  get prefix() {
    const { name, namespace } = this[STATE];
    return attributeLocalName(name, namespace) === name ? null : split(name, ":")[0];
  }
  get ownerElement() {
    return current(this).element;
  }
  get specified() {
    return true;
  }
}
defineStateGetters(Attr, "name nodeName=name namespaceURI=namespace");
Attr.prototype[TYPE] = ATTRIBUTE_NODE;

for (const property of ["value", "nodeValue", "textContent"]) {
  defineProperty(Attr.prototype, property, {
    __proto__: null,
    get() {
      return current(this).value;
    },
    set(value) {
      const state = current(this);
      state.value = `${value}`;
      if (state.element !== null) setAttribute(state.element, state.name, state.value);
    },
    configurable: true,
  });
}

function createAttr(document, name, namespace, element = null) {
  const attr = create(Attr.prototype);
  attr[DOCUMENT] = document;
  attr[STATE] = { name, namespace, element, value: "" };
  return attr;
}

const knownAttrs = (element) => (extrasOf(element).attrs ??= create(null));

/** The node for the element's attribute of this qualified name, or null. */
export function attrOf(element, name) {
  if (name == null || !(name in element[ATTRIBUTES])) return null;
  const attrs = knownAttrs(element);
  if (attrs[name]?.[STATE].element !== element)
    attrs[name] = createAttr(element[DOCUMENT], name, attributeNamespace(element, name), element);
  current(attrs[name]);
  return attrs[name];
}

const attrByName = (element, name) => attrOf(element, attributeName(element, name));
const attrByNamespace = (element, namespace, localName) =>
  attrOf(element, findAttributeName(element, toNamespace(namespace), `${localName}`));

function setAttr(element, attr) {
  if (attr?.[TYPE] !== ATTRIBUTE_NODE) throw new TypeError("The argument is not of type 'Attr'");
  const state = current(attr);
  if (state.element === element) return attr;
  if (state.element !== null) throw new DOMException("Another element has the attribute", "InUseAttributeError");
  const old = attrOf(element, state.name);
  if (old !== null) old[STATE].element = null;
  setNamespacedAttribute(element, state.namespace, state.name, state.value);
  state.element = element;
  attr[DOCUMENT] = element[DOCUMENT];
  knownAttrs(element)[state.name] = attr;
  return old;
}

function removeAttr(element, attr) {
  if (attr === null || current(attr).element !== element)
    throw new DOMException("The element has no such attribute", "NotFoundError");
  attr[STATE].element = null;
  setAttribute(element, attr[STATE].name, null);
  return attr;
}

class AttributeList {
  #names;
  #version = -1;
  constructor(element) {
    this.element = element;
  }
  names() {
    if (this.#version !== agent.version) this.#names = keys(this.element[ATTRIBUTES]);
    this.#version = agent.version;
    return this.#names;
  }
  length() {
    return this.names().length;
  }
  item(index) {
    return attrOf(this.element, this.names()[index]);
  }
  named(name) {
    return attrOf(this.element, name);
  }
}

/** @global */
export class NamedNodeMap extends IndexedList {
  getNamedItem(name) {
    return attrByName(this[STATE].element, name);
  }
  getNamedItemNS(namespace, localName) {
    return attrByNamespace(this[STATE].element, namespace, localName);
  }
  setNamedItem(attr) {
    return setAttr(this[STATE].element, attr);
  }
  setNamedItemNS(attr) {
    return setAttr(this[STATE].element, attr);
  }
  removeNamedItem(name) {
    return removeAttr(this[STATE].element, attrByName(this[STATE].element, name));
  }
  removeNamedItemNS(namespace, localName) {
    return removeAttr(this[STATE].element, attrByNamespace(this[STATE].element, namespace, localName));
  }
}

/** @partial Element */
export class AttributeNodes {
  get attributes() {
    return (extrasOf(this).attributeMap ??= createIndexed(NamedNodeMap, new AttributeList(this)));
  }
  getAttributeNode(name) {
    return attrByName(this, name);
  }
  getAttributeNodeNS(namespace, localName) {
    return attrByNamespace(this, namespace, localName);
  }
  setAttributeNode(attr) {
    return setAttr(this, attr);
  }
  setAttributeNodeNS(attr) {
    return setAttr(this, attr);
  }
  removeAttributeNode(attr) {
    return removeAttr(this, attr);
  }
}

/** @partial Document */
export class AttributeCreation {
  createAttribute(name) {
    return createAttr(this, validateAttributeName(this[STATE].isHtml ? toLowerCase(`${name}`) : `${name}`), null);
  }
  createAttributeNS(namespace, name) {
    extractNames(toNamespace(namespace), validateAttributeName(`${name}`));
    return createAttr(this, `${name}`, toNamespace(namespace));
  }
}
