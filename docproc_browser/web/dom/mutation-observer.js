// https://dom.spec.whatwg.org/#mutation-observers
import { invokeCallback } from "../html/event-loop.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { arrayFrom, assign, create, queueMicrotask } from "../webidl/intrinsics.js";
import { EXTRAS, PARENT, STATE, extrasOf } from "./fields.js";
import { addWatcher } from "./mutation.js";
import { createStaticList } from "./node-list.js";
import { requireNode } from "./validity.js";

// A node's registrations are by realm, because each realm's watcher hears of every change.
const REGISTRATIONS = Symbol("registrations");
let pending = [];
let observerCount = 0;

/** @global */
export class MutationRecord extends Unconstructible {}
assign(MutationRecord.prototype, {
  previousSibling: null,
  nextSibling: null,
  attributeName: null,
  attributeNamespace: null,
  oldValue: null,
});

/** @global MutationObserver WebKitMutationObserver */
export class MutationObserver {
  constructor(callback) {
    if (typeof callback !== "function") throw new TypeError("The callback is not a function");
    this[STATE] = { observer: this, callback, records: [], nodes: [], order: observerCount++ };
  }
  observe(target, init = {}) {
    const options = {
      childList: !!init.childList,
      attributes: !!(init.attributes ?? (init.attributeOldValue !== undefined || init.attributeFilter !== undefined)),
      characterData: !!(init.characterData ?? init.characterDataOldValue !== undefined),
      subtree: !!init.subtree,
      oldValue: { attributes: !!init.attributeOldValue, characterData: !!init.characterDataOldValue },
      filter: init.attributeFilter ? arrayFrom(init.attributeFilter) : null,
    };
    if (!options.childList && !options.attributes && !options.characterData) {
      throw new TypeError("The options must ask for childList, attributes or characterData");
    }
    register(requireNode(target), this[STATE], options);
  }
  disconnect() {
    const state = this[STATE];
    for (const node of state.nodes.splice(0)) node[EXTRAS][REGISTRATIONS].delete(state);
    state.records = [];
  }
  takeRecords() {
    return this[STATE].records.splice(0);
  }
}

function register(node, state, options) {
  const registrations = (extrasOf(node)[REGISTRATIONS] ??= new Map());
  if (!registrations.has(state)) state.nodes.push(node);
  registrations.set(state, options);
}

function notifyObservers() {
  const states = pending.sort((a, b) => a.order - b.order);
  pending = [];
  for (const { observer, callback, records } of states) {
    if (records.length > 0) invokeCallback(callback, observer, [records.splice(0), observer]);
  }
}

function queueRecord(type, target, name, oldValue, describe) {
  let interested = null;
  for (let node = target; node !== null; node = node[PARENT]) {
    const registrations = node[EXTRAS]?.[REGISTRATIONS];
    if (registrations === undefined) continue;
    for (const [state, options] of registrations) {
      if (
        !options[type] ||
        (node !== target && !options.subtree) ||
        (name !== null && options.filter?.includes(name) === false)
      )
        continue;
      (interested ??= new Map()).set(state, interested.get(state) || options.oldValue[type]);
    }
  }
  if (interested === null) return;
  for (const [state, wantsOldValue] of interested) {
    const record = assign(create(MutationRecord.prototype), { type, target }, describe());
    if (wantsOldValue) record.oldValue = oldValue;
    if (pending.length === 0) queueMicrotask(notifyObservers);
    if (state.records.push(record) === 1) pending.push(state);
  }
}

const lists = (added, removed) => ({ addedNodes: createStaticList(added), removedNodes: createStaticList(removed) });

addWatcher({
  __proto__: null,
  childList(parent, added, removed, previousSibling, nextSibling) {
    queueRecord("childList", parent, null, null, () => ({ ...lists(added, removed), previousSibling, nextSibling }));
  },
  attribute(element, attributeName, oldValue) {
    queueRecord("attributes", element, attributeName, oldValue, () => ({ ...lists([], []), attributeName }));
  },
  data(node, oldValue) {
    queueRecord("characterData", node, null, oldValue, () => lists([], []));
  },
});
