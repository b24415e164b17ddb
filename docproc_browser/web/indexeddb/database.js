// Connections and their transactions. https://w3c.github.io/IndexedDB/#database-interface
import { EVENT_PARENT } from "../dom/dispatch.js";
import { EventTarget } from "../dom/event-target.js";
import { STATE } from "../dom/fields.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { defineStateGetters, illegalConstructor } from "../webidl/interfaces.js";
import { arrayFrom, create, isArray, keys } from "../webidl/intrinsics.js";
import { toKeyPath } from "./keys.js";
import { IDBObjectStore, addTable, findTable, handleFor, upgradeLog } from "./object-store.js";
import { change } from "./records.js";
import { instantiate, invalidState } from "./request.js";
import { abortTransaction, runTransaction, takeTurn } from "./scheduling.js";
import { sortedList } from "./string-list.js";

/** `scope` lists the names of its stores, or is null for all. */
export function createTransaction(connection, mode, scope) {
  const state = { __proto__: null, connection, mode, scope, steps: [], undo: [], handles: new Map(), error: null };
  state.isAborted = state.isFinished = state.isOver = false;
  return instantiate(IDBTransaction, state);
}

/** @global */
export class IDBTransaction extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get durability() {
    return "default";
  }
  get objectStoreNames() {
    return sortedList(this[STATE].scope ?? keys(this[STATE].connection[STATE].database.stores));
  }
  objectStore(name) {
    const { connection, scope, isOver, isAborted } = this[STATE];
    if (isOver || isAborted) throw invalidState("The transaction has finished.");
    const store = findTable(
      scope?.includes(`${name}`) === false ? create(null) : connection[STATE].database.stores,
      `${name}`,
    );
    return handleFor(IDBObjectStore, this, store, store);
  }
  commit() {
    this[STATE].isFinished = true;
  }
  abort() {
    if (this[STATE].isFinished) throw invalidState("The transaction has finished.");
    abortTransaction(this, null);
  }
  [EVENT_PARENT]() {
    return this[STATE].connection;
  }
}
defineStateGetters(IDBTransaction, "db=connection mode error");
defineEventHandlers(IDBTransaction, "abort complete error");

/** @global */
export class IDBDatabase extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get name() {
    return this[STATE].database.name;
  }
  get version() {
    return this[STATE].version;
  }
  get objectStoreNames() {
    return sortedList(keys(this[STATE].database.stores));
  }
  createObjectStore(name, options = undefined) {
    const { database, upgrade } = this[STATE];
    const undo = upgradeLog(upgrade);
    const keyPath = options?.keyPath == null ? null : toKeyPath(options.keyPath);
    const autoIncrement = !!options?.autoIncrement;
    if (autoIncrement && (keyPath === "" || isArray(keyPath))) {
      throw new DOMException("Keys cannot be generated for this key path.", "InvalidAccessError");
    }
    // `filled` lists the indexes that changes must keep up to date.
    const store = { keyPath, autoIncrement, lastKey: 0, records: [], indexes: create(null), filled: [] };
    return handleFor(IDBObjectStore, upgrade, store, addTable(undo, database.stores, `${name}`, store));
  }
  deleteObjectStore(name) {
    const { database, upgrade } = this[STATE];
    change(upgradeLog(upgrade), database.stores, findTable(database.stores, `${name}`).name, undefined);
  }
  transaction(names, mode = "readonly") {
    const { database, upgrade, isClosed } = this[STATE];
    if (isClosed || upgrade?.[STATE].isOver === false)
      throw invalidState("The connection is closed or being upgraded.");
    const scope = [...new Set(typeof names === "object" ? arrayFrom(names, String) : [`${names}`])];
    for (const name of scope) findTable(database.stores, name);
    if (scope.length === 0) throw new DOMException("The list of stores is empty.", "InvalidAccessError");
    if (mode !== "readonly" && mode !== "readwrite") throw new TypeError(`'${mode}' is not a valid mode`);
    const transaction = createTransaction(this, mode, scope);
    takeTurn(database.transactions, () => runTransaction(transaction));
    return transaction;
  }
  close() {
    closeConnection(this[STATE]);
  }
}
defineEventHandlers(IDBDatabase, "abort close error versionchange");

export function closeConnection(connection) {
  const { database } = connection;
  connection.isClosed = true;
  database.connections.delete(connection);
  if (database.connections.size === 0) database.onUnblocked?.();
}
