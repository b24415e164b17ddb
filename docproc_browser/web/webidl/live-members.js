// Indexed and named properties for an element, which cannot be a proxy itself because the tree refers to it.
// https://webidl.spec.whatwg.org/#js-legacy-platform-objects
import { create, getProperty, getPrototypeOf, setProperty, setPrototypeOf } from "./intrinsics.js";

/** `find(key)` gives a property's value or undefined, and `assign(key, value)` says whether it took the value. */
export function addLiveMembers(element, find, assign) {
  const handler = {
    __proto__: null,
    get: (target, key, receiver) =>
      (typeof key === "string" ? find(key) : undefined) ?? getProperty(target, key, receiver),
    has: (target, key) => key in target || (typeof key === "string" && find(key) !== undefined),
    set: (target, key, value, receiver) =>
      (typeof key === "string" && assign?.(key, value)) || setProperty(target, key, value, receiver),
  };
  setPrototypeOf(element, new Proxy(create(getPrototypeOf(element)), handler));
}

export const isIndex = (key) => key[0] >= "0" && key[0] <= "9" && `${key >>> 0}` === key;
