// https://html.spec.whatwg.org/multipage/webstorage.html
import { STATE } from "../dom/fields.js";
import { agent, load, realm } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, defineProperty, keys } from "../webidl/intrinsics.js";

/** Characters of keys and values in each area of an origin, as in Chromium. */
const QUOTA = 5 * 1024 * 1024;

/** Removes the item if `value` is null. */
function store(area, key, value) {
  const oldValue = area.items[key] ?? null;
  if (value === oldValue) return;
  const sizeOf = (text) => (text === null ? 0 : key.length + text.length);
  const size = area.size + sizeOf(value) - sizeOf(oldValue);
  if (size > QUOTA) throw new DOMException(`Setting the value of '${key}' exceeded the quota.`, "QuotaExceededError");
  if (value === null || oldValue === null) area.keys = null;
  if (value === null) delete area.items[key];
  else area.items[key] = value;
  area.size = size;
  announce(area, key, oldValue, value);
}

function keysOf(area) {
  return (area.keys ??= keys(area.items));
}

function announce(area, key, oldValue, newValue) {
  if (realm.navigable.isTop && realm.frames.length === 0) return;
  load("storage/storage-event.js").broadcast(area.name, key, oldValue, newValue);
}

/** @global */
export class Storage extends Unconstructible {
  get length() {
    return keysOf(this[STATE]).length;
  }
  key(index) {
    return keysOf(this[STATE])[index >>> 0] ?? null;
  }
  getItem(key) {
    return this[STATE].items[`${key}`] ?? null;
  }
  setItem(key, value) {
    store(this[STATE], `${key}`, `${value}`);
  }
  removeItem(key) {
    store(this[STATE], `${key}`, null);
  }
  clear() {
    const area = this[STATE];
    if (keysOf(area).length === 0) return;
    area.items = create(null);
    area.keys = null;
    area.size = 0;
    announce(area, null, null, null);
  }
}

const itemOf = (target, key) => (key in target ? undefined : target[STATE].items[key]);

const namedItems = {
  __proto__: null,
  get: (target, key) => itemOf(target, key) ?? target[key],
  has: (target, key) => key in target || key in target[STATE].items,
  set(target, key, value) {
    // Scripts wrap the methods by assigning to the object.
    if (typeof key !== "string" || (typeof value === "function" && key in target)) target[key] = value;
    else store(target[STATE], key, `${value}`);
    return true;
  },
  deleteProperty(target, key) {
    if (typeof key === "string") store(target[STATE], key, null);
    return true;
  },
  ownKeys: (target) => keysOf(target[STATE]),
  getOwnPropertyDescriptor(target, key) {
    const value = itemOf(target, key);
    if (value === undefined) return undefined;
    return { __proto__: null, value, writable: true, enumerable: true, configurable: true };
  },
};

function createStorage(name) {
  const area = (agent[name] ??= { __proto__: null, name, items: create(null), keys: null, size: 0 });
  const target = create(Storage.prototype);
  defineProperty(target, STATE, { __proto__: null, value: area, configurable: true });
  return new Proxy(target, namedItems);
}

/** @global */
export const localStorage = createStorage("localStorage");

/** @global */
export const sessionStorage = createStorage("sessionStorage");
