// The built-ins as they were before any script ran. Pages replace globals and prototype methods.

// The linker binds these names in every file, so no file imports them.
export const {
  Array,
  ArrayBuffer,
  DOMException,
  DataView,
  Error,
  Map,
  Math,
  Number,
  Object,
  Promise,
  Proxy,
  RangeError,
  Reflect,
  RegExp,
  Set,
  String,
  Symbol,
  TypeError,
  Uint8Array,
  WeakMap,
  WeakSet,
} = globalThis;

export const window = globalThis;
// prettier-ignore
export const { Date: NativeDate, Function: NativeFunction, JSON: NativeJson } = globalThis;
export const { queueMicrotask } = globalThis;
export const { assign, create, defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;
export const { entries, keys, setPrototypeOf } = Object;
export const { apply, construct, ownKeys, get: getProperty, set: setProperty } = Reflect;
// eslint-disable-next-line no-restricted-properties
export const { from: arrayFrom, isArray } = Array;
export const { parse: parseJson, stringify: stringifyJson } = NativeJson;

export const ARRAY_ITERATION = { __proto__: null };
for (const name of ["forEach", "keys", "values", "entries"]) ARRAY_ITERATION[name] = Array.prototype[name];

const uncurry = Function.prototype.bind.bind(Function.prototype.call);
export const call = uncurry(Function.prototype.call);
export const push = uncurry(Array.prototype.push);
export const join = uncurry(Array.prototype.join);
export const indexOf = uncurry(Array.prototype.indexOf);
export const sort = uncurry(Array.prototype.sort);
export const splice = uncurry(Array.prototype.splice);
export const toSpliced = uncurry(Array.prototype.toSpliced);
export const includes = uncurry(String.prototype.includes);
export const replaceAll = uncurry(String.prototype.replaceAll);
export const slice = uncurry(String.prototype.slice);
export const split = uncurry(String.prototype.split);
export const toLowerCase = uncurry(String.prototype.toLowerCase);
export const toUpperCase = uncurry(String.prototype.toUpperCase);
export const trim = uncurry(String.prototype.trim);
export const exec = uncurry(RegExp.prototype.exec);
export const weakGet = uncurry(WeakMap.prototype.get);
export const weakSet = uncurry(WeakMap.prototype.set);
export const then = uncurry(Promise.prototype.then);

/** The words of a string as a set that no change to Object.prototype can add to. */
export function wordSet(words) {
  const set = create(null);
  const list = split(words, " ");
  for (let i = 0; i < list.length; i++) set[list[i]] = true;
  return set;
}
