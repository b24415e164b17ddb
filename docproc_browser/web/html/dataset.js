// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
import { setAttribute, validateAttributeName } from "../dom/attributes.js";
import { ATTRIBUTES, STATE, extrasOf } from "../dom/fields.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, defineProperty, exec, push, slice, toLowerCase, toUpperCase } from "../webidl/intrinsics.js";

/** @global */
export class DOMStringMap extends Unconstructible {}

const attributeNames = create(null);

/** Null for a key that no attribute can have. */
function attributeFor(key) {
  return (attributeNames[key] ??=
    exec(/-[a-z]/, key) === null ? `data-${key.replace(/[A-Z]/g, (letter) => `-${toLowerCase(letter)}`)}` : null);
}

function valueOf(target, key) {
  const name = typeof key === "string" ? attributeFor(key) : null;
  return name === null ? undefined : target[STATE][ATTRIBUTES][name];
}

const handler = {
  __proto__: null,
  get: (target, key) => valueOf(target, key) ?? target[key],
  has: (target, key) => valueOf(target, key) !== undefined || key in target,
  set(target, key, value) {
    if (typeof key !== "string") return Reflect.set(target, key, value);
    if (attributeFor(key) === null) throw new DOMException(`'${key}' is not a valid property name`, "SyntaxError");
    setAttribute(target[STATE], validateAttributeName(attributeFor(key)), `${value}`);
    return true;
  },
  deleteProperty(target, key) {
    if (valueOf(target, key) !== undefined) setAttribute(target[STATE], attributeFor(key), null);
    return true;
  },
  ownKeys(target) {
    const names = [];
    for (const name in target[STATE][ATTRIBUTES]) {
      if (slice(name, 0, 5) === "data-" && name === toLowerCase(name))
        push(
          names,
          slice(name, 5).replace(/-[a-z]/g, (pair) => toUpperCase(pair[1])),
        );
    }
    return names;
  },
  getOwnPropertyDescriptor(target, key) {
    const value = valueOf(target, key);
    return value === undefined
      ? undefined
      : { __proto__: null, value, writable: true, enumerable: true, configurable: true };
  },
};

function createDataset(element) {
  const target = create(DOMStringMap.prototype);
  return new Proxy(defineProperty(target, STATE, { __proto__: null, value: element, configurable: true }), handler);
}

/** @partial HTMLElement SVGElement MathMLElement */
export class ElementDataset {
  get dataset() {
    return (extrasOf(this).dataset ??= createDataset(this));
  }
}
