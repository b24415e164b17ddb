// The data. https://w3c.github.io/IndexedDB/#database-operations
//
// Stores and indexes keep their `records` sorted by `key` and then `primaryKey`; each has its serialized `value`.
// Every change adds the way to undo it to a transaction's list.
import { deserializeWithTransfer, serializeWithTransfer } from "../html/structured-clone.js";
import { isArray, push } from "../webidl/intrinsics.js";
import { isAbove, isBelow, toBounds } from "./key-range.js";
import { compareKeys, injectKey, toKey, valueAt } from "./keys.js";

const MAX_GENERATED_KEY = 2 ** 53;

export function valueOf(record) {
  return deserializeWithTransfer(record.value).value;
}

/** The position of the first record that is not `isBefore`. */
export function search(records, isBefore) {
  let low = 0;
  for (let high = records.length; low < high;) {
    const middle = (low + high) >> 1;
    if (isBefore(records[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function compareTo(record, key, primaryKey) {
  return compareKeys(record.key, key) || (primaryKey === undefined ? 0 : compareKeys(record.primaryKey, primaryKey));
}

export function spanOf({ records }, bounds) {
  const start = search(records, ({ key }) => isBelow(key, bounds));
  return {
    start,
    end: Math.max(
      start,
      search(records, ({ key }) => !isAbove(key, bounds)),
    ),
  };
}

export function select(table, bounds, count = 0) {
  const { start, end } = spanOf(table, bounds);
  return table.records.slice(start, count > 0 ? Math.min(end, start + count) : end);
}

/** Sets a property so that an abort restores it. Undefined deletes it. */
export function change(undo, target, name, value) {
  const set = (to) => (to === undefined ? delete target[name] : (target[name] = to));
  const old = target[name];
  push(undo, () => set(old));
  set(value);
}

function splice(undo, { records }, key, primaryKey, removedCount, ...added) {
  const position = search(records, (record) => compareTo(record, key, primaryKey) < 0);
  const removed = records.splice(position, removedCount, ...added);
  push(undo, () => records.splice(position, added.length, ...removed));
}

function indexKeys({ keyPath, multiEntry }, object) {
  const found = valueAt(object, keyPath);
  const keys = (multiEntry && isArray(found) ? found : [found])
    .map((each) => toKey(each))
    .filter((key) => key !== undefined);
  return keys.sort(compareKeys).filter((key, i) => i === 0 || compareKeys(key, keys[i - 1]) !== 0);
}

function checkAbsent(table, key, exceptFor) {
  const [record] = select(table, toBounds(key), 1);
  if (record === undefined || (exceptFor !== undefined && compareKeys(record.primaryKey, exceptFor) === 0)) return;
  throw new DOMException(`The key already exists in '${table.name}'.`, "ConstraintError");
}

function addToIndex(undo, index, { primaryKey, value }, object) {
  for (const key of indexKeys(index, object)) {
    if (index.unique) checkAbsent(index, key);
    splice(undo, index, key, primaryKey, 0, { key, primaryKey, value });
  }
}

export function fillIndex(undo, store, index) {
  change(undo, store, "filled", [...store.filled, index]);
  for (const record of store.records) addToIndex(undo, index, record, valueOf(record));
}

export function deleteRecords(undo, store, bounds) {
  for (const record of select(store, bounds).reverse()) {
    const object = store.filled.length > 0 && valueOf(record);
    for (const index of store.filled)
      for (const key of indexKeys(index, object)) splice(undo, index, key, record.key, 1);
    splice(undo, store, record.key, record.key, 1);
  }
}

/** `object` is a clone that the page does not hold. Returns the key. */
export function storeRecord(undo, store, object, key, mayOverwrite) {
  if (key === undefined) {
    if (store.lastKey >= MAX_GENERATED_KEY) throw new DOMException("There are no more keys.", "ConstraintError");
    key = store.lastKey + 1;
    if (store.keyPath !== null) injectKey(object, store.keyPath, key);
  }
  if (store.autoIncrement && typeof key === "number" && key > store.lastKey)
    change(undo, store, "lastKey", Math.floor(key));
  if (!mayOverwrite) checkAbsent(store, key);
  // Before any change, because the page may go on after the error.
  for (const index of store.filled)
    if (index.unique) for (const each of indexKeys(index, object)) checkAbsent(index, each, key);
  deleteRecords(undo, store, toBounds(key));
  const record = { key, primaryKey: key, value: serializeWithTransfer(object) };
  splice(undo, store, key, key, 0, record);
  for (const index of store.filled) addToIndex(undo, index, record, object);
  return toKey(key);
}
