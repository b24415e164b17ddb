// Opening and deleting databases, which live in memory for one document. https://w3c.github.io/IndexedDB/#factory-interface
import { dispatch } from "../dom/dispatch.js";
import { STATE } from "../dom/fields.js";
import { agent, realm } from "../host.js";
import { queueTask } from "../html/event-loop.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, keys } from "../webidl/intrinsics.js";
import { IDBDatabase, closeConnection, createTransaction } from "./database.js";
import { compareKeys, requireKey } from "./keys.js";
import { change } from "./records.js";
import { IDBOpenDBRequest, IDBVersionChangeEvent, createRequest, instantiate, settle } from "./request.js";
import { finishTurn, runTransaction, takeTurn } from "./scheduling.js";

const databases = (agent.databases ??= create(null));

/** One of version 0 does not exist. Requests to open or delete it take turns in `openings`. */
function databaseNamed(name) {
  return (databases[name] ??= {
    __proto__: null,
    name,
    version: 0,
    stores: create(null),
    connections: new Set(),
    openings: [],
    transactions: [],
    onUnblocked: null,
  });
}

function versionEvent(type, database, newVersion) {
  return new IDBVersionChangeEvent(type, { oldVersion: database.version, newVersion });
}

/** Asks the connections to close, and calls `steps` in its turn among the transactions once they have. */
function whenAlone(database, request, newVersion, steps) {
  for (const connection of [...database.connections]) {
    if (connection.isAbandoned()) closeConnection(connection);
    else connection.announce(newVersion);
  }
  database.onUnblocked = () => {
    database.onUnblocked = null;
    takeTurn(database.transactions, steps);
  };
  if (database.connections.size === 0) database.onUnblocked();
  else dispatch(request, versionEvent("blocked", database, newVersion));
}

function connect(database, version) {
  const state = { __proto__: null, database, version, upgrade: null, isClosed: false, isAbandoned: () => realm.closed };
  const connection = instantiate(IDBDatabase, state);
  state.announce = (newVersion) => dispatch(connection, versionEvent("versionchange", database, newVersion));
  database.connections.add(state);
  return connection;
}

function finishOpening(database, request, result, error, event) {
  settle(request, result, error, event);
  finishTurn(database.openings);
}

function upgrade(database, request, version) {
  const connection = connect(database, version);
  const transaction = createTransaction(connection, "versionchange", null);
  const event = versionEvent("upgradeneeded", database, version);
  connection[STATE].upgrade = request[STATE].transaction = transaction;
  change(transaction[STATE].undo, database, "version", version);
  transaction[STATE].onEnd = () => {
    connection[STATE].upgrade = request[STATE].transaction = null;
    if (!transaction[STATE].isAborted && !connection[STATE].isClosed)
      return finishOpening(database, request, connection, null);
    closeConnection(connection[STATE]);
    return finishOpening(database, request, undefined, new DOMException("The upgrade was aborted.", "AbortError"));
  };
  settle(request, connection, null, event);
  queueTask(() => runTransaction(transaction));
}

function open(database, request, version) {
  if (version > database.version) whenAlone(database, request, version, () => upgrade(database, request, version));
  else if (version === database.version) finishOpening(database, request, connect(database, version), null);
  else
    finishOpening(
      database,
      request,
      undefined,
      new DOMException("The database is of a later version.", "VersionError"),
    );
}

function erase(database, request) {
  const event = versionEvent("success", database, null);
  database.version = 0;
  database.stores = create(null);
  finishTurn(database.transactions);
  finishOpening(database, request, undefined, null, event);
}

/** @global */
export class IDBFactory extends Unconstructible {
  open(name, version = undefined) {
    if (version !== undefined && !(version >= 1 && version <= Number.MAX_SAFE_INTEGER)) {
      throw new TypeError("The version must be a positive integer");
    }
    const database = databaseNamed(`${name}`);
    const request = createRequest(IDBOpenDBRequest, null, null);
    takeTurn(database.openings, () => open(database, request, Math.floor(version ?? (database.version || 1))));
    return request;
  }
  deleteDatabase(name) {
    const database = databaseNamed(`${name}`);
    const request = createRequest(IDBOpenDBRequest, null, null);
    takeTurn(database.openings, () => whenAlone(database, request, null, () => erase(database, request)));
    return request;
  }
  async databases() {
    return keys(databases)
      .map((name) => ({ name, version: databases[name].version }))
      .filter(({ version }) => version > 0);
  }
  cmp(first, second) {
    return compareKeys(requireKey(first), requireKey(second));
  }
}

/** @global */
export const indexedDB = create(IDBFactory.prototype);
