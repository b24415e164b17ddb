// https://html.spec.whatwg.org/multipage/structured-data.html
//
// A serialized value is a primitive, or a record that has no prototype and holds nothing of the page's: its `kind`,
// its `id`, and as indexed properties its `length` serialized parts. Records cross origins, and lead back to the realm
// that made them, so none may pass through a function that a page can replace.
import { STATE } from "../dom/fields.js";
import { agent, host, load } from "../host.js";
import { defineValue } from "../webidl/interfaces.js";
import {
  NativeDate,
  arrayFrom,
  call,
  freeze,
  hasOwn,
  isArray,
  keys,
  push,
  slice,
  weakGet,
  weakSet,
  window,
  wordSet,
} from "../webidl/intrinsics.js";

const { toString } = Object.prototype;
const { getTime } = NativeDate.prototype;
const { forEach: forEachEntry, set: setEntry } = Map.prototype;
const { forEach: forEachMember, add: addMember } = Set.prototype;
const { transfer: detach } = ArrayBuffer.prototype;

const ERRORS = wordSet("Error EvalError RangeError ReferenceError SyntaxError TypeError URIError");
const UNCLONEABLE = wordSet("Promise WeakMap WeakSet WeakRef Symbol Generator AsyncGenerator SharedArrayBuffer");
const VIEWS = wordSet(
  "DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array " +
    "Float32Array Float64Array BigInt64Array BigUint64Array",
);

const unwrap = (value) => [value.valueOf()];
const construct = (Interface) => (part) => new Interface(part(0), part(1));
const wrapped = [unwrap, (part) => Object(part(0))];
const blobParts = ({ [STATE]: blob }) => [blob.bytes, blob.type, blob.name, blob.lastModified];

/** For each kind of object that cannot contain itself: how to take it apart, and how to make it from its parts. */
const LEAVES = {
  __proto__: null,
  Boolean: wrapped,
  Number: wrapped,
  String: wrapped,
  BigInt: wrapped,
  Date: [(date) => [call(getTime, date)], (part) => new NativeDate(+part(0))],
  RegExp: [(pattern) => [pattern.source, pattern.flags], construct(RegExp)],
  DOMException: [(error) => [error.message, error.name], construct(DOMException)],
  Blob: [blobParts, (part) => load("file/blob.js").createBlob(part(0), part(1))],
  File: [blobParts, (part) => load("file/blob.js").createFile(part(0), part(1), part(2), part(3))],
  ImageData: [(image) => [image.data, image.width], (part) => new window.ImageData(part(0), part(1))],
};

function cloneError(what) {
  return new DOMException(`${what} could not be cloned.`, "DataCloneError");
}

function kindOf(value) {
  return isArray(value) ? "Array" : slice(call(toString, value), "[object ".length, -1);
}

function serializeInto(record, value, memory) {
  const { kind } = record;
  const add = (part) => {
    const serialized = serialize(part, memory);
    record[record.length++] = serialized;
  };
  if (kind in LEAVES) {
    const parts = LEAVES[kind][0](value);
    for (let i = 0; i < parts.length; i++) add(parts[i]);
  } else if (kind === "ArrayBuffer") {
    if (value.detached) throw cloneError("A detached ArrayBuffer");
    record.bytes = new Uint8Array(new Uint8Array(value));
  } else if (kind in VIEWS) {
    add(value.buffer);
    add(value.byteOffset);
    add(kind === "DataView" ? value.byteLength : value.length);
  } else if (kind === "Map") {
    call(forEachEntry, value, (item, key) => (add(key), add(item)));
  } else if (kind === "Set") {
    call(forEachMember, value, add);
  } else if (kind === "Error") {
    const errorName = `${value.name}`;
    record.name = errorName in ERRORS ? errorName : "Error";
    for (const name of ["message", "stack", "cause"]) if (hasOwn(value, name)) (add(name), add(value[name]));
  } else {
    if (kind === "Array") record.size = value.length >>> 0;
    else if (kind !== "Object" && (kind in UNCLONEABLE || host("platform.is_global", kind))) throw cloneError(kind);
    else record.kind = "Object";
    const names = keys(value);
    for (let i = 0; i < names.length; i++) {
      record[record.length++] = names[i];
      add(value[names[i]]);
    }
  }
}

function addRecord(memory, value, kind) {
  const record = { __proto__: null, kind, id: memory.count++, length: 0 };
  weakSet(memory.records, value, record);
  return record;
}

function serialize(value, memory) {
  const type = typeof value;
  if (type === "function" || type === "symbol") throw cloneError(`A ${type}`);
  if (Object(value) !== value) return value;
  let record = weakGet(memory.records, value);
  if (record === undefined) serializeInto((record = addRecord(memory, value, kindOf(value))), value, memory);
  return record;
}

function createEmpty(record, part) {
  const { kind } = record;
  if (kind === "Object") return {};
  if (kind === "Array") return new Array(record.size);
  if (kind in LEAVES) return LEAVES[kind][1](part);
  if (kind in VIEWS) return new window[kind](part(0), part(1), part(2));
  if (kind === "ArrayBuffer") return new Uint8Array(record.bytes).buffer;
  if (kind === "MessagePort") return load("html/messaging/message-port.js").createPort(record.end);
  return kind === "Error" ? new window[record.name]() : kind === "Map" ? new Map() : new Set();
}

function deserialize(record, memory) {
  if (typeof record !== "object" || record === null) return record;
  let value = memory[record.id];
  if (value !== undefined) return value;
  const part = (index) => deserialize(record[index], memory);
  value = memory[record.id] = createEmpty(record, part);
  const { kind, length } = record;
  if (kind === "Object" || kind === "Array") {
    for (let i = 0; i < length; i += 2) {
      // Assignment is faster, but would run a setter such as that of __proto__.
      if (record[i] in value) defineValue(value, record[i], part(i + 1));
      else value[record[i]] = part(i + 1);
    }
  } else if (kind === "Error") {
    for (let i = 0; i < length; i += 2) {
      Object.defineProperty(value, part(i), { value: part(i + 1), writable: true, configurable: true });
    }
  } else if (kind === "Map") {
    for (let i = 0; i < length; i += 2) call(setEntry, value, part(i), part(i + 1));
  } else if (kind === "Set") {
    for (let i = 0; i < length; i++) call(addMember, value, part(i));
  }
  return value;
}

export function serializeWithTransfer(value, transferList) {
  const transfers = transferList ? arrayFrom(transferList) : [];
  const memory = { __proto__: null, records: new WeakMap(), count: 0 };
  const ports = { __proto__: null, length: 0 };
  for (let i = 0; i < transfers.length; i++) {
    const item = transfers[i];
    const end = agent.portEnds && weakGet(agent.portEnds, item);
    if (weakGet(memory.records, item) || (!end && kindOf(item) !== "ArrayBuffer")) {
      throw new DOMException(`The value at index ${i} cannot be transferred.`, "DataCloneError");
    }
    if (end) (ports[ports.length++] = addRecord(memory, item, "MessagePort")).end = end;
    else serialize(item, memory);
  }
  const serialized = { __proto__: null, value: serialize(value, memory), ports };
  for (let i = 0; i < transfers.length; i++) {
    const { end } = weakGet(memory.records, transfers[i]);
    if (end === undefined) call(detach, transfers[i], 0);
    else weakSet(agent.portEnds, transfers[i], (end.deliver = null));
  }
  return serialized;
}

export function deserializeWithTransfer(serialized) {
  const memory = { __proto__: null };
  const ports = [];
  for (let i = 0; i < serialized.ports.length; i++) push(ports, deserialize(serialized.ports[i], memory));
  return { value: deserialize(serialized.value, memory), ports: freeze(ports) };
}

/** @global */
export function structuredClone(value, options) {
  return deserializeWithTransfer(serializeWithTransfer(value, options?.transfer)).value;
}
