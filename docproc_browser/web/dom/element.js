// https://dom.spec.whatwg.org/#interface-element
import { defineProperty, toUpperCase } from "../webidl/intrinsics.js";
import { attributeName, setAttribute, validateAttributeName } from "./attributes.js";
import {
  ATTRIBUTES,
  DOCUMENT,
  ELEMENT_NODE,
  FIRST,
  HTML_NS,
  LAST,
  NAME,
  NAMESPACE,
  NEXT,
  PARENT,
  PREFIX,
  PREVIOUS,
  STATE,
  TYPE,
  UNBUILT,
} from "./fields.js";
import { buildChildren } from "./native-tree.js";
import { Node } from "./node.js";

export function qualifiedName(element) {
  return element[PREFIX] === null ? element[NAME] : `${element[PREFIX]}:${element[NAME]}`;
}

function tagNameOf(element) {
  const name = qualifiedName(element);
  return element[NAMESPACE] === HTML_NS && element[DOCUMENT][STATE].isHtml ? toUpperCase(name) : name;
}

/** @global */
export class Element extends Node {
  get namespaceURI() {
    return this[NAMESPACE];
  }
  get prefix() {
    return this[PREFIX];
  }
  get localName() {
    return this[NAME];
  }
  get tagName() {
    return tagNameOf(this);
  }
  get nodeName() {
    return tagNameOf(this);
  }
  get id() {
    return this[ATTRIBUTES].id ?? "";
  }
  set id(value) {
    setAttribute(this, "id", `${value}`);
  }
  get className() {
    return this[ATTRIBUTES].class ?? "";
  }
  set className(value) {
    setAttribute(this, "class", `${value}`);
  }
  getAttribute(name) {
    return this[ATTRIBUTES][attributeName(this, name)] ?? null;
  }
  hasAttribute(name) {
    return attributeName(this, name) in this[ATTRIBUTES];
  }
  setAttribute(name, value) {
    setAttribute(this, validateAttributeName(attributeName(this, name)), `${value}`);
  }
  removeAttribute(name) {
    setAttribute(this, attributeName(this, name), null);
  }
}
Element.prototype[TYPE] = ELEMENT_NODE;
Element.prototype[PREFIX] = null;

for (const field of [FIRST, LAST]) {
  defineProperty(Element.prototype, field, {
    get() {
      if (!this[UNBUILT]) return null;
      buildChildren(this);
      return this[field];
    },
  });
}
for (const field of [PREVIOUS, NEXT]) {
  defineProperty(Element.prototype, field, {
    get() {
      if (!this[PARENT]?.[UNBUILT]) return null;
      buildChildren(this[PARENT]);
      return this[field];
    },
  });
}
