// What readable, writable and transform streams share. https://streams.spec.whatwg.org/
import { apply, then } from "../webidl/intrinsics.js";

export const ignore = () => {};

/** A promise with its resolve and reject functions. */
export function defer() {
  const deferred = { __proto__: null };
  deferred.promise = new Promise((resolve, reject) => {
    deferred.resolve = resolve;
    deferred.reject = reject;
  });
  return deferred;
}

/** The same, for a promise whose rejection nobody need handle. */
export function deferQuietly() {
  const deferred = defer();
  then(deferred.promise, undefined, ignore);
  return deferred;
}

export function rejectedQuietly(reason) {
  const deferred = deferQuietly();
  deferred.reject(reason);
  return deferred;
}

/** An optional method of the page's object, as a function that gives a promise. */
export function algorithmOf(underlying, name) {
  const method = underlying?.[name];
  if (method !== undefined && typeof method !== "function") throw new TypeError(`${name} is not a function`);
  return async (...args) => method && apply(method, underlying, args);
}

/** https://streams.spec.whatwg.org/#queue-with-sizes */
export class SizedQueue {
  #first = null;
  #last = null;
  #total = 0;
  #highWaterMark;
  #sizeOf;
  constructor(strategy, defaultHighWaterMark) {
    this.#highWaterMark = +(strategy?.highWaterMark ?? defaultHighWaterMark);
    if (!(this.#highWaterMark >= 0)) throw new RangeError("The high-water mark must not be negative or NaN");
    this.#sizeOf = strategy?.size ?? (() => 1);
  }
  get isEmpty() {
    return this.#first === null;
  }
  get desiredSize() {
    return this.#highWaterMark - this.#total;
  }
  #measure(value) {
    const size = +apply(this.#sizeOf, undefined, [value]);
    if (!(size >= 0 && size < Infinity)) throw new RangeError("A chunk's size must be finite and not negative");
    this.#total += size;
    return size;
  }
  /** `extra` travels with the value. */
  push(value, extra = null) {
    const entry = { __proto__: null, value, extra, size: this.#measure(value), next: null };
    if (this.#first === null) this.#first = this.#last = entry;
    else this.#last = this.#last.next = entry;
  }
  unshift(value) {
    this.#first = { __proto__: null, value, size: this.#measure(value), next: this.#first };
    if (this.#first.next === null) this.#last = this.#first;
  }
  peek() {
    return this.#first;
  }
  shift() {
    const entry = this.#first;
    this.#first = entry.next;
    this.#total = this.#first === null ? 0 : this.#total - entry.size;
    return entry;
  }
  clear() {
    this.#first = null;
    this.#total = 0;
  }
}
