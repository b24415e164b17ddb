// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
import { STATE } from "../dom/fields.js";
import { invokeCallback, queueTask } from "../html/event-loop.js";
import { arrayFrom, freeze, push } from "../webidl/intrinsics.js";
import { entryListeners, findEntries, selectEntries } from "./timeline.js";

/** @global */
export class PerformanceObserverEntryList {
  #entries;
  constructor(entries) {
    this.#entries = entries;
  }
  getEntries() {
    return selectEntries(this.#entries, undefined, undefined);
  }
  getEntriesByType(type) {
    return selectEntries(this.#entries, undefined, `${type}`);
  }
  getEntriesByName(name, type = undefined) {
    return selectEntries(this.#entries, name, type);
  }
}

/** @global */
export class PerformanceObserver {
  static supportedEntryTypes = freeze(["mark", "measure", "navigation"]);
  #callback;
  #types = new Set();
  #buffer = [];
  #onEntry = (entry) => {
    if (!this.#types.has(entry[STATE].entryType) || push(this.#buffer, entry) > 1) return;
    queueTask(() => {
      const entries = this.#buffer.splice(0);
      if (entries.length > 0)
        invokeCallback(this.#callback, this, [new PerformanceObserverEntryList(entries), this, {}]);
    });
  };
  constructor(callback) {
    if (typeof callback !== "function") throw new TypeError("The callback is not a function");
    this.#callback = callback;
  }
  observe({ entryTypes, type, buffered } = {}) {
    if ((entryTypes === undefined) === (type === undefined)) throw new TypeError("Give either entryTypes or type");
    if (type === undefined) this.#types = new Set(arrayFrom(entryTypes));
    else this.#types.add(`${type}`);
    entryListeners.add(this.#onEntry);
    if (buffered && type !== undefined) findEntries(undefined, `${type}`).forEach(this.#onEntry);
    else if (this.#types.has("navigation")) findEntries(undefined, "navigation").forEach(this.#onEntry);
  }
  disconnect() {
    entryListeners.delete(this.#onEntry);
    this.#types.clear();
    this.#buffer = [];
  }
  takeRecords() {
    return this.#buffer.splice(0);
  }
}
