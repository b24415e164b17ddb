// https://w3c.github.io/IndexedDB/#cursor-interface
import { STATE } from "../dom/fields.js";
import { structuredClone } from "../html/structured-clone.js";
import { Unconstructible, defineStateGetters } from "../webidl/interfaces.js";
import { toBounds } from "./key-range.js";
import { compareKeys, dataError, requireKey, toKey, valueAt } from "./keys.js";
import { compareTo, deleteRecords, search, spanOf, storeRecord, valueOf } from "./records.js";
import { instantiate, invalidState } from "./request.js";
import { checkActive, checkWritable, placeRequest, schedule } from "./scheduling.js";

const DIRECTIONS = ["next", "nextunique", "prev", "prevunique"];

/** The next record in the cursor's direction, no nearer than the keys if they are given. */
function findNext(cursor, key, primaryKey) {
  const { table, bounds, record: current, sign, isUnique } = cursor;
  const { records } = table;
  const isPassed = (record) =>
    (key !== undefined && sign * compareTo(record, key, primaryKey) < 0) ||
    (current !== undefined && sign * compareTo(record, current.key, isUnique ? undefined : current.primaryKey) <= 0);
  const { start, end } = spanOf(table, bounds);
  const position =
    sign > 0
      ? Math.max(start, search(records, isPassed))
      : Math.min(
          end,
          search(records, (record) => !isPassed(record)),
        ) - 1;
  if (position < start || position >= end) return undefined;
  return records[isUnique ? search(records, (record) => compareTo(record, records[position].key) < 0) : position];
}

function iterate(object, count, key, primaryKey) {
  const cursor = object[STATE];
  cursor.value = undefined;
  for (let i = 0; i < count; i++) if ((cursor.record = findNext(cursor, key, primaryKey)) === undefined) return null;
  if (object instanceof IDBCursorWithValue) cursor.value = valueOf(cursor.record);
  cursor.hasValue = true;
  return object;
}

function positioned({ [STATE]: cursor }) {
  checkActive(cursor.transaction);
  if (!cursor.hasValue) throw invalidState("The cursor is being iterated or has iterated past its end.");
  return cursor;
}

function move(object, count, key, primaryKey) {
  const cursor = positioned(object);
  if (key !== undefined && cursor.sign * compareTo(cursor.record, key, primaryKey) >= 0) {
    throw dataError("The key is not beyond the cursor's position.");
  }
  cursor.hasValue = false;
  schedule(cursor.transaction, () => iterate(object, count, key, primaryKey), cursor.request);
}

export function openCursor(Interface, source, query, direction = "next") {
  if (!DIRECTIONS.includes(direction)) throw new TypeError(`'${direction}' is not a valid direction`);
  const { table, store, transaction } = source[STATE];
  const cursor = instantiate(Interface, {
    __proto__: null,
    source,
    table,
    store,
    transaction,
    direction,
    bounds: toBounds(query),
    sign: direction.startsWith("next") ? 1 : -1,
    isUnique: direction.endsWith("unique"),
  });
  return (cursor[STATE].request = placeRequest(source, () => iterate(cursor, 1)));
}

/** @global */
export class IDBCursor extends Unconstructible {
  get key() {
    return toKey(this[STATE].record?.key);
  }
  get primaryKey() {
    return toKey(this[STATE].record?.primaryKey);
  }
  advance(count) {
    if (!(count >= 1)) throw new TypeError("The count must be greater than zero");
    move(this, count >>> 0);
  }
  continue(key = undefined) {
    move(this, 1, key === undefined ? key : requireKey(key));
  }
  continuePrimaryKey(key, primaryKey) {
    move(this, 1, requireKey(key), requireKey(primaryKey));
  }
  update(value) {
    const { store, record, transaction } = positioned(this);
    checkWritable(transaction);
    const object = structuredClone(value);
    if (store.keyPath !== null && compareKeys(requireKey(valueAt(object, store.keyPath)), record.primaryKey) !== 0) {
      throw dataError("The value's key is not that of the cursor.");
    }
    return placeRequest(this, (undo) => storeRecord(undo, store, object, record.primaryKey, true));
  }
  delete() {
    const { store, record, transaction } = positioned(this);
    checkWritable(transaction);
    return placeRequest(this, (undo) => deleteRecords(undo, store, toBounds(record.primaryKey)));
  }
}
defineStateGetters(IDBCursor, "source direction request");

/** @global */
export class IDBCursorWithValue extends IDBCursor {
  get value() {
    return this[STATE].value;
  }
}
