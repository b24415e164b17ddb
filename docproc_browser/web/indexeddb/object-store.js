// https://w3c.github.io/IndexedDB/#object-store-interface
// The STATE of a store or an index has its own `table`, the `store` that it reads, and its `transaction`.
import { STATE } from "../dom/fields.js";
import { structuredClone } from "../html/structured-clone.js";
import { Unconstructible, include } from "../webidl/interfaces.js";
import { isArray, keys } from "../webidl/intrinsics.js";
import { IDBCursor, IDBCursorWithValue, openCursor } from "./cursor.js";
import { toBounds } from "./key-range.js";
import { dataError, requireKey, toKey, toKeyPath, valueAt } from "./keys.js";
import { change, deleteRecords, fillIndex, select, spanOf, storeRecord, valueOf } from "./records.js";
import { instantiate, invalidState } from "./request.js";
import { checkActive, checkWritable, placeRequest, schedule } from "./scheduling.js";
import { sortedList } from "./string-list.js";

const primaryKeyOf = (record) => toKey(record.primaryKey);

/** The undo list of a transaction that may change the schema. */
export function upgradeLog(transaction) {
  if (transaction?.[STATE].mode !== "versionchange") throw invalidState("The database is not being upgraded.");
  checkActive(transaction);
  return transaction[STATE].undo;
}

export function findTable(tables, name) {
  if (!(name in tables)) throw new DOMException(`'${name}' was not found.`, "NotFoundError");
  return tables[name];
}

export function addTable(undo, tables, name, table) {
  if (name in tables) throw new DOMException(`'${name}' already exists.`, "ConstraintError");
  change(undo, tables, name, table);
  change(undo, table, "name", name);
  return table;
}

/** A transaction has one object for each table. */
export function handleFor(Interface, transaction, store, table) {
  const { handles } = transaction[STATE];
  if (!handles.has(table)) handles.set(table, instantiate(Interface, { __proto__: null, transaction, store, table }));
  return handles.get(table);
}

function getFirst(source, query, pick) {
  const bounds = toBounds(query, false);
  return placeRequest(source, () => select(source[STATE].table, bounds, 1).map(pick)[0]);
}

function getAll(source, query, count, pick) {
  const bounds = toBounds(query);
  return placeRequest(source, () => select(source[STATE].table, bounds, count >>> 0).map(pick));
}

class Table {
  get name() {
    return this[STATE].table.name;
  }
  set name(name) {
    const { transaction, store, table } = this[STATE];
    const undo = upgradeLog(transaction);
    const tables = table === store ? transaction[STATE].connection[STATE].database.stores : store.indexes;
    const oldName = table.name;
    if (`${name}` === oldName) return;
    addTable(undo, tables, `${name}`, table);
    change(undo, tables, oldName, undefined);
  }
  get keyPath() {
    return this[STATE].table.keyPath;
  }
  get(query) {
    return getFirst(this, query, valueOf);
  }
  getKey(query) {
    return getFirst(this, query, primaryKeyOf);
  }
  getAll(query = undefined, count = undefined) {
    return getAll(this, query, count, valueOf);
  }
  getAllKeys(query = undefined, count = undefined) {
    return getAll(this, query, count, primaryKeyOf);
  }
  count(query = undefined) {
    const bounds = toBounds(query);
    return placeRequest(this, () => {
      const { start, end } = spanOf(this[STATE].table, bounds);
      return end - start;
    });
  }
  openCursor(query = undefined, direction = undefined) {
    return openCursor(IDBCursorWithValue, this, query, direction);
  }
  openKeyCursor(query = undefined, direction = undefined) {
    return openCursor(IDBCursor, this, query, direction);
  }
}

function write(source, value, givenKey, mayOverwrite) {
  const { store, transaction } = source[STATE];
  checkWritable(transaction);
  if (store.keyPath !== null && givenKey !== undefined) throw dataError("The object store uses in-line keys.");
  const object = structuredClone(value);
  const found = store.keyPath === null ? givenKey : valueAt(object, store.keyPath);
  const canGenerate =
    store.autoIncrement && (store.keyPath === null || (typeof object === "object" && object !== null));
  const key = found === undefined && canGenerate ? undefined : requireKey(found);
  return placeRequest(source, (undo) => storeRecord(undo, store, object, key, mayOverwrite));
}

function remove(source, query, mayBeAll) {
  checkWritable(source[STATE].transaction);
  const bounds = toBounds(query, mayBeAll);
  return placeRequest(source, (undo) => deleteRecords(undo, source[STATE].store, bounds));
}

/** @global */
export class IDBObjectStore extends Unconstructible {
  get indexNames() {
    return sortedList(keys(this[STATE].store.indexes));
  }
  get transaction() {
    return this[STATE].transaction;
  }
  get autoIncrement() {
    return this[STATE].store.autoIncrement;
  }
  put(value, key = undefined) {
    return write(this, value, key, true);
  }
  add(value, key = undefined) {
    return write(this, value, key, false);
  }
  delete(query) {
    return remove(this, query, false);
  }
  clear() {
    return remove(this, undefined, true);
  }
  index(name) {
    const { transaction, store } = this[STATE];
    return handleFor(IDBIndex, transaction, store, findTable(store.indexes, `${name}`));
  }
  createIndex(name, keyPath, options = undefined) {
    const { transaction, store } = this[STATE];
    const undo = upgradeLog(transaction);
    const index = {
      keyPath: toKeyPath(keyPath),
      unique: !!options?.unique,
      multiEntry: !!options?.multiEntry,
      records: [],
    };
    if (index.multiEntry && isArray(index.keyPath))
      throw new DOMException("The key path is an array.", "InvalidAccessError");
    addTable(undo, store.indexes, `${name}`, index);
    schedule(transaction, () => fillIndex(undo, store, index), null); // after the requests before it
    return handleFor(IDBIndex, transaction, store, index);
  }
  deleteIndex(name) {
    const { transaction, store } = this[STATE];
    const undo = upgradeLog(transaction);
    const index = findTable(store.indexes, `${name}`);
    change(undo, store.indexes, index.name, undefined);
    schedule(
      transaction,
      () =>
        change(
          undo,
          store,
          "filled",
          store.filled.filter((other) => other !== index),
        ),
      null,
    );
  }
}

/** @global */
export class IDBIndex extends Unconstructible {
  get objectStore() {
    const { transaction, store } = this[STATE];
    return handleFor(IDBObjectStore, transaction, store, store);
  }
  get multiEntry() {
    return this[STATE].table.multiEntry;
  }
  get unique() {
    return this[STATE].table.unique;
  }
}
// Libraries look for these members on the two prototypes themselves.
include(Table, IDBObjectStore, IDBIndex);
