// Attributes that mirror content attributes. https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, DOCUMENT } from "../dom/fields.js";
import { defineProperty, split, toLowerCase } from "../webidl/intrinsics.js";
import { resolveUrl } from "./urls.js";

/** `read` turns the attribute's value, or undefined, into the property's; `write` gives a string, or null to remove it. */
export function reflectWith(Interface, names, read, write = (value) => `${value}`) {
  const list = split(names, " ");
  for (let i = 0; i < list.length; i++) {
    const { 0: property, 1: attribute = toLowerCase(property) } = split(list[i], "=");
    defineProperty(Interface.prototype, property, {
      __proto__: null,
      get() {
        return read(this[ATTRIBUTES][attribute], this);
      },
      set(value) {
        setAttribute(this, attribute, write(value));
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** Each list is of space-separated properties, written property=attribute where the attribute has another name. */
export function reflect(Interface, { strings, booleans, urls, nullable }) {
  if (strings) reflectWith(Interface, strings, (value) => value ?? "");
  if (booleans)
    reflectWith(
      Interface,
      booleans,
      (value) => value !== undefined,
      (value) => (value ? "" : null),
    );
  if (urls)
    reflectWith(Interface, urls, (value, element) =>
      value === undefined ? "" : (resolveUrl(value, element[DOCUMENT]) ?? value),
    );
  if (nullable)
    reflectWith(
      Interface,
      nullable,
      (value) => value ?? null,
      (value) => (value == null ? null : `${value}`),
    );
}
