// https://w3c.github.io/FileAPI/#blob-section
import { STATE } from "../dom/fields.js";
import { host, load } from "../host.js";
import { currentTime } from "../html/clock.js";
import { concatenate, isBufferSource, viewOf } from "../webidl/buffers.js";
import { defineStateGetters } from "../webidl/interfaces.js";
import { arrayFrom, create, exec, toLowerCase } from "../webidl/intrinsics.js";

function isBlob(value) {
  return value?.[STATE]?.bytes !== undefined;
}

export function bytesOfBlob(blob) {
  if (!isBlob(blob)) throw new TypeError("The argument is not of type 'Blob'");
  return blob[STATE].bytes;
}

function cleanType(type = "") {
  return exec(/[^ -~]/, `${type}`) === null ? toLowerCase(`${type}`) : "";
}

/** The blob takes over the array, which must not change afterwards. */
export function createBlob(bytes, type) {
  const blob = create(Blob.prototype);
  blob[STATE] = { __proto__: null, bytes, type };
  return blob;
}

export function createFile(bytes, type, name, lastModified = currentTime()) {
  const file = create(File.prototype);
  file[STATE] = { __proto__: null, bytes, type, name, lastModified };
  return file;
}

/** @global */
export class Blob {
  constructor(parts = [], options = undefined) {
    if (typeof parts !== "object" || !parts?.[Symbol.iterator]) throw new TypeError("The parts are not a sequence");
    const contentOf = (part) => (isBlob(part) ? part[STATE].bytes : isBufferSource(part) ? viewOf(part) : `${part}`);
    this[STATE] = { __proto__: null, bytes: concatenate(arrayFrom(parts, contentOf)), type: cleanType(options?.type) };
  }
  get size() {
    return this[STATE].bytes.length;
  }
  get type() {
    return this[STATE].type;
  }
  slice(start = undefined, end = undefined, type = undefined) {
    return createBlob(this[STATE].bytes.subarray(start, end), cleanType(type));
  }
  stream() {
    return load("streams/readable-stream.js").streamOfBytes(this[STATE].bytes.slice());
  }
  async text() {
    return host("utf8.decode", this[STATE].bytes).replace(/^\ufeff/, "");
  }
  async bytes() {
    return this[STATE].bytes.slice();
  }
  async arrayBuffer() {
    return this[STATE].bytes.slice().buffer;
  }
}

/** @global */
export class File extends Blob {
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw new TypeError("Failed to construct 'File': 2 arguments required");
    super(parts, options);
    this[STATE].name = `${name}`;
    this[STATE].lastModified = Math.trunc(options?.lastModified ?? currentTime()) || 0;
  }
  get webkitRelativePath() {
    return "";
  }
}
defineStateGetters(File, "name lastModified");
