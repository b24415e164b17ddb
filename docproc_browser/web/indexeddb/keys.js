// Keys and key paths. A key is a number, Date, string, ArrayBuffer or array of keys. https://w3c.github.io/IndexedDB/#key-construct
import { interfaceOf, isBufferSource, viewOf } from "../webidl/buffers.js";
import { defineValue } from "../webidl/interfaces.js";
import { NativeDate, arrayFrom, isArray } from "../webidl/intrinsics.js";

const IDENTIFIERS = /^(?:[\p{ID_Start}$_][\p{ID_Continue}$]*(?:\.(?!$)|$))*$/u;
const RANKS = { __proto__: null, Number: 0, Date: 1, String: 2, ArrayBuffer: 3, Array: 4 };

export function dataError(message) {
  return new DOMException(message, "DataError");
}

/** A copy of the value, or undefined if it is no key. */
export function toKey(value, outer = []) {
  if (typeof value === "string") return value;
  if (typeof value === "number") return Number.isNaN(value) ? undefined : value;
  if (interfaceOf(value) === "Date") return Number.isNaN(+value) ? undefined : new NativeDate(+value);
  if (isBufferSource(value)) return viewOf(value).slice().buffer;
  if (!isArray(value) || outer.includes(value)) return undefined;
  const items = arrayFrom(value, (item) => toKey(item, [...outer, value]));
  return items.includes(undefined) ? undefined : items;
}

export function requireKey(value) {
  const key = toKey(value);
  if (key === undefined) throw dataError("The parameter is not a valid key.");
  return key;
}

function compareLists(a, b) {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compareKeys(a[i], b[i]);
    if (order !== 0) return order;
  }
  return Math.sign(a.length - b.length);
}

export function compareKeys(a, b) {
  if (typeof a === "object" || typeof a !== typeof b) {
    const kind = interfaceOf(a);
    if (kind !== interfaceOf(b)) return Math.sign(RANKS[kind] - RANKS[interfaceOf(b)]);
    if (kind === "Array") return compareLists(a, b);
    if (kind === "ArrayBuffer") return compareLists(viewOf(a), viewOf(b));
  }
  return a < b ? -1 : a > b ? 1 : 0;
}

export function toKeyPath(given) {
  const path = isArray(given) ? given.map(String) : `${given}`;
  if (isArray(path) ? path.length > 0 && path.every((each) => IDENTIFIERS.test(each)) : IDENTIFIERS.test(path))
    return path;
  throw new DOMException("The key path is not valid.", "SyntaxError");
}

export function valueAt(value, path) {
  if (isArray(path)) return path.map((each) => valueAt(value, each));
  return path === "" ? value : path.split(".").reduce((object, name) => object?.[name], value);
}

export function injectKey(value, path, key) {
  const names = path.split(".");
  const last = names.pop();
  defineValue(
    names.reduce((object, name) => (object[name] ??= {}), value),
    last,
    key,
  );
}
