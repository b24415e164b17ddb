// https://w3c.github.io/IndexedDB/#keyrange
import { STATE } from "../dom/fields.js";
import { Unconstructible, defineStateGetters } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { compareKeys, dataError, requireKey, toKey } from "./keys.js";

/** An undefined bound is none. */
function createRange(lower, upper, lowerOpen, upperOpen) {
  const range = create(IDBKeyRange.prototype);
  range[STATE] = { __proto__: null, lower, upper, lowerOpen: !!lowerOpen, upperOpen: !!upperOpen };
  return range;
}

export function isBelow(key, { lower, lowerOpen }) {
  return lower !== undefined && compareKeys(key, lower) < +lowerOpen;
}

export function isAbove(key, { upper, upperOpen }) {
  return upper !== undefined && compareKeys(upper, key) < +upperOpen;
}

/** The bounds that a key or a range stands for. */
export function toBounds(query, mayBeAll = true) {
  if (query?.[STATE]?.lowerOpen !== undefined) return query[STATE];
  const key = query == null && mayBeAll ? undefined : requireKey(query);
  return { __proto__: null, lower: key, upper: key, lowerOpen: false, upperOpen: false };
}

/** @global */
export class IDBKeyRange extends Unconstructible {
  static only(value) {
    return createRange(requireKey(value), requireKey(value), false, false);
  }
  static lowerBound(lower, open = false) {
    return createRange(requireKey(lower), undefined, open, true);
  }
  static upperBound(upper, open = false) {
    return createRange(undefined, requireKey(upper), true, open);
  }
  static bound(lower, upper, lowerOpen = false, upperOpen = false) {
    const order = compareKeys(requireKey(lower), requireKey(upper));
    if (order > 0 || (order === 0 && (lowerOpen || upperOpen))) throw dataError("The range is empty.");
    return createRange(toKey(lower), toKey(upper), lowerOpen, upperOpen);
  }
  get lower() {
    return toKey(this[STATE].lower);
  }
  get upper() {
    return toKey(this[STATE].upper);
  }
  includes(value) {
    const key = requireKey(value);
    return !isBelow(key, this[STATE]) && !isAbove(key, this[STATE]);
  }
}
defineStateGetters(IDBKeyRange, "lowerOpen upperOpen");
