// Objects whose indexed and named properties are live. https://webidl.spec.whatwg.org/#js-legacy-platform-objects
import { STATE } from "../dom/fields.js";
import { Unconstructible } from "./interfaces.js";
import {
  ARRAY_ITERATION,
  create,
  defineProperty,
  getOwnPropertyDescriptor,
  getProperty,
  ownKeys,
  push,
  setProperty,
  setPrototypeOf,
} from "./intrinsics.js";

function toIndex(key) {
  const index = +key;
  return index >>> 0 === index && key !== "" ? index : -1;
}

function lookUp(target, key) {
  if (typeof key !== "string") return undefined;
  const source = target[STATE];
  const index = toIndex(key);
  if (index >= 0) return source.item(index) ?? undefined;
  return key in target ? undefined : (source.named?.(key) ?? undefined);
}

const handler = {
  __proto__: null,
  get(target, key, receiver) {
    if (key === "length") return target[STATE].length();
    return lookUp(target, key) ?? getProperty(target, key, receiver);
  },
  set(target, key, value, receiver) {
    const index = typeof key === "string" ? toIndex(key) : -1;
    if (index < 0) return setProperty(target, key, value, key in target ? receiver : target);
    target[STATE].setItem?.(index, value);
    return true;
  },
  has: (target, key) => key in target || lookUp(target, key) !== undefined,
  apply: (target, _this, args) => target[STATE].call(args[0], args[1]),
  ownKeys(target) {
    const names = [];
    for (let i = 0, length = target[STATE].length(); i < length; i++) push(names, `${i}`);
    return [...names, ...ownKeys(target)];
  },
  getOwnPropertyDescriptor(target, key) {
    const value = lookUp(target, key);
    if (value === undefined) return getOwnPropertyDescriptor(target, key);
    return { __proto__: null, value, enumerable: toIndex(key) >= 0, configurable: true };
  },
};

function createCallable(prototype) {
  const target = () => {};
  delete target.length;
  delete target.name;
  return setPrototypeOf(target, prototype);
}

/**
 * `source` has length() and item(index), and may have named(name), setItem(index, value) and, to make the object
 * callable, call(a, b). It is the STATE.
 */
export function createIndexed(Interface, source) {
  const target = (source.call ? createCallable : create)(Interface.prototype);
  defineProperty(target, STATE, { __proto__: null, value: source, configurable: true });
  return new Proxy(target, handler);
}

/** Gives an interface with a length and indices its iterator and, with `withMethods`, forEach and the like. */
export function makeIterable(Interface, withMethods = false) {
  Interface.prototype[Symbol.iterator] = ARRAY_ITERATION.values;
  if (withMethods) for (const name in ARRAY_ITERATION) Interface.prototype[name] = ARRAY_ITERATION[name];
}

/** The members that most interfaces made by createIndexed share. */
export class IndexedList extends Unconstructible {
  get length() {
    return this[STATE].length();
  }
  item(index) {
    return this[STATE].item(index >>> 0) ?? null;
  }
}
makeIterable(IndexedList);
