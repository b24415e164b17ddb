// Reflected numbers, keywords and token lists. https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect
import { setAttribute } from "../dom/attributes.js";
import { load } from "../host.js";
import { defineProperty, includes, keys, toLowerCase } from "../webidl/intrinsics.js";
import { reflectWith } from "./reflection.js";

const { parseInt } = Number;

export function parseInteger(text, fallback, minimum = 0) {
  const number = parseInt(text, 10);
  return number >= minimum && number < 2 ** 31 ? number : fallback;
}

/** `defaults` gives each property's value where its attribute is missing, malformed or below the minimum. */
export function reflectIntegers(Interface, defaults, minimum = 0) {
  const names = keys(defaults);
  for (let i = 0; i < names.length; i++) {
    const read = (text) => parseInteger(text, defaults[names[i]], minimum);
    reflectWith(Interface, names[i], read, (value) => `${value | 0}`);
  }
}

export function parseKeyword(text, keywords, missing = "", invalid = missing) {
  if (text === undefined) return missing;
  const keyword = toLowerCase(text);
  return !includes(keyword, " ") && includes(` ${keywords} `, ` ${keyword} `) ? keyword : invalid;
}

export function reflectKeywords(Interface, names, keywords, missing, invalid) {
  reflectWith(Interface, names, (text) => parseKeyword(text, keywords, missing, invalid));
}

export function reflectTokens(Interface, property, attribute, supported) {
  defineProperty(Interface.prototype, property, {
    __proto__: null,
    get() {
      return load("dom/token-list.js").tokenListOf(this, attribute, supported);
    },
    set(value) {
      setAttribute(this, attribute, `${value}`);
    },
    enumerable: true,
    configurable: true,
  });
}
