// https://dom.spec.whatwg.org/#concept-create-element
import { host, load } from "../host.js";
import { HTMLElement } from "../html/html-element.js";
import { create, exec, includes } from "../webidl/intrinsics.js";
import { Element } from "./element.js";
import {
  ATTRIBUTES,
  CONNECTED,
  DOCUMENT,
  EXTRAS,
  FIRST,
  HTML_NS,
  LAST,
  MATHML_NS,
  NAME,
  NAMESPACE,
  NEXT,
  NEXT_REACHED,
  ON_CREATE,
  PARENT,
  PREFIX,
  PREVIOUS,
  PRISTINE,
  SVG_NS,
  UNBUILT,
} from "./fields.js";

function Existing(element) {
  return element;
}

// Until an element has these, Element.prototype has accessors that build its children or its siblings.
class ChildFields extends Existing {
  [FIRST] = null;
  [LAST] = null;
}
class SiblingFields extends Existing {
  [PREVIOUS] = null;
  [NEXT] = null;
}

export function markBuilt(element) {
  element[UNBUILT] = 0;
  return new ChildFields(element);
}

export function markSiblingsBuilt(element) {
  return new SiblingFields(element);
}

/** An object literal is the quickest way to make a node. */
function newElement(prototype, document, name, attributes, nativeId, isReached) {
  if (isReached) {
    // prettier-ignore
    return {
      __proto__: prototype, [DOCUMENT]: document, [NAME]: name, [ATTRIBUTES]: attributes, [PARENT]: null,
      [NEXT_REACHED]: null, [CONNECTED]: false, [EXTRAS]: null, [UNBUILT]: nativeId, [PRISTINE]: nativeId,
    };
  }
  if (nativeId > 0) {
    // prettier-ignore
    return {
      __proto__: prototype, [DOCUMENT]: document, [NAME]: name, [ATTRIBUTES]: attributes, [PARENT]: null,
      [PREVIOUS]: null, [NEXT]: null, [CONNECTED]: false, [EXTRAS]: null, [UNBUILT]: nativeId, [PRISTINE]: nativeId,
    };
  }
  // prettier-ignore
  return {
    __proto__: prototype, [DOCUMENT]: document, [NAME]: name, [ATTRIBUTES]: attributes, [PARENT]: null,
    [PREVIOUS]: null, [NEXT]: null, [CONNECTED]: false, [EXTRAS]: null, [UNBUILT]: 0, [PRISTINE]: 0 - nativeId,
    [FIRST]: null, [LAST]: null,
  };
}

const interfacesByTag = create(null);

function findInterface(name, namespace) {
  const prefix = namespace === HTML_NS ? "" : namespace === SVG_NS ? "svg:" : namespace === MATHML_NS ? "math:" : null;
  if (prefix === null) return Element;
  if (prefix === "" && includes(name, "-")) return HTMLElement;
  const home = host("platform.element", prefix + name) ?? host("platform.element", `${prefix}other`);
  return home === null ? Element : load(home[0])[home[1]];
}

export function interfaceOf(name, namespace) {
  return (interfacesByTag[namespace === HTML_NS ? name : `${namespace} ${name}`] ??= findInterface(name, namespace));
}

/** `nativeId` is as in renderer/parsing/native_tree.py. `isReached` is for the child of a sparse element. */
export function allocateElement(document, name, namespace, attributes = create(null), nativeId = 0, isReached = false) {
  const isHtml = namespace === HTML_NS;
  const Interface = (isHtml && interfacesByTag[name]) || interfaceOf(name, namespace);
  const element = newElement(Interface.prototype, document, name, attributes, nativeId, isReached);
  if (!isHtml) element[NAMESPACE] = namespace;
  else if (Interface === HTMLElement && includes(name, "-"))
    load("html/custom-elements/upgrade.js").awaitDefinition(element);
  else element[ON_CREATE]?.();
  return element;
}

/** As a script creates it: a custom element's constructor runs at once. */
export function createElement(document, name, namespace = HTML_NS, prefix = null, is = undefined) {
  const isCustom = namespace === HTML_NS && (is !== undefined || includes(name, "-"));
  const element = isCustom
    ? load("html/custom-elements/upgrade.js").createCustomElement(document, name, is)
    : allocateElement(document, name, namespace);
  if (prefix !== null) element[PREFIX] = prefix;
  return element;
}

const ELEMENT_NAME = /^(?:[a-zA-Z][^\0\t\n\f\r />]*|[:_\x80-\uffff][\w.:\x80-\uffff-]*)$/;

export function validateElementName(name) {
  if (name in interfacesByTag || exec(ELEMENT_NAME, name) !== null) return name;
  throw new DOMException(`'${name}' is not a valid element name`, "InvalidCharacterError");
}
