// https://dom.spec.whatwg.org/#namespaces
import { keys, slice, split } from "../webidl/intrinsics.js";
import { attributeName, setAttribute, validateAttributeName } from "./attributes.js";
import { createElement, validateElementName } from "./create-element.js";
import { ATTRIBUTES, EXTRAS, HTML_NS, NAMESPACE, extrasOf } from "./fields.js";

export const XML_NS = "http://www.w3.org/XML/1998/namespace";
export const XMLNS_NS = "http://www.w3.org/2000/xmlns/";
const FOREIGN_PREFIXES = { __proto__: null, xlink: "http://www.w3.org/1999/xlink", xml: XML_NS, xmlns: XMLNS_NS };

export const toNamespace = (value) => (value == null || value === "" ? null : `${value}`);

/** https://dom.spec.whatwg.org/#validate-and-extract */
export function extractNames(namespace, name) {
  const parts = split(name, ":");
  const prefix = parts.length > 1 ? parts[0] : null;
  if (prefix === "") throw new DOMException(`'${name}' is not a valid name`, "InvalidCharacterError");
  const isDeclaration = parts[0] === "xmlns";
  if (
    (prefix !== null && namespace === null) ||
    (prefix === "xml" && namespace !== XML_NS) ||
    isDeclaration !== (namespace === XMLNS_NS)
  )
    throw new DOMException(`'${name}' does not fit its namespace`, "NamespaceError");
  return { prefix, localName: prefix === null ? name : slice(name, prefix.length + 1) };
}

/** That of the attribute with this qualified name. The HTML parser's follow from their prefix. */
export function attributeNamespace(element, name) {
  const known = element[EXTRAS]?.attributeNamespaces?.[name];
  if (known !== undefined) return known;
  return element[NAMESPACE] === HTML_NS ? null : (FOREIGN_PREFIXES[split(name, ":")[0]] ?? null);
}

export function attributeLocalName(name, namespace) {
  return namespace === null ? name : split(name, ":").at(-1);
}

/** The qualified name of an attribute that the element has, or null. */
export function findAttributeName(element, namespace, localName) {
  for (const name in element[ATTRIBUTES]) {
    if (
      name.endsWith(localName) &&
      attributeNamespace(element, name) === namespace &&
      attributeLocalName(name, namespace) === localName
    )
      return name;
  }
  return null;
}

export function setNamespacedAttribute(element, namespace, qualifiedName, value) {
  const name = findAttributeName(element, namespace, attributeLocalName(qualifiedName, namespace)) ?? qualifiedName;
  if (attributeNamespace(element, name) !== namespace)
    (extrasOf(element).attributeNamespaces ??= { __proto__: null })[name] = namespace;
  setAttribute(element, name, value);
}

/** @partial Element */
export class ElementAttributes {
  getAttributeNS(namespace, localName) {
    const name = findAttributeName(this, toNamespace(namespace), `${localName}`);
    return name === null ? null : this[ATTRIBUTES][name];
  }
  hasAttributeNS(namespace, localName) {
    return findAttributeName(this, toNamespace(namespace), `${localName}`) !== null;
  }
  setAttributeNS(namespace, name, value) {
    extractNames(toNamespace(namespace), validateAttributeName(`${name}`));
    setNamespacedAttribute(this, toNamespace(namespace), `${name}`, `${value}`);
  }
  removeAttributeNS(namespace, localName) {
    const name = findAttributeName(this, toNamespace(namespace), `${localName}`);
    if (name !== null) setAttribute(this, name, null);
  }
  hasAttributes() {
    return keys(this[ATTRIBUTES]).length > 0;
  }
  getAttributeNames() {
    return keys(this[ATTRIBUTES]);
  }
  toggleAttribute(name, force) {
    name = validateAttributeName(attributeName(this, name));
    const isPresent = name in this[ATTRIBUTES];
    const wanted = force === undefined ? !isPresent : !!force;
    if (wanted !== isPresent) setAttribute(this, name, wanted ? "" : null);
    return wanted;
  }
}

function createNamespacedElement(document, namespace, name, is) {
  const { prefix, localName } = extractNames(namespace, name);
  return createElement(document, validateElementName(localName), namespace, prefix, is);
}

/** @partial Document */
export class NamespacedElements {
  createElementNS(namespace, name, options) {
    return createNamespacedElement(this, toNamespace(namespace), `${name}`, options?.is);
  }
}
