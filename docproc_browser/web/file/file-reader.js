// https://w3c.github.io/FileAPI/#APIASynch
import { EventTarget } from "../dom/event-target.js";
import { STATE } from "../dom/fields.js";
import { host } from "../host.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { queueTask } from "../html/event-loop.js";
import { defineConstants } from "../webidl/interfaces.js";
import { exec } from "../webidl/intrinsics.js";
import { fireProgress } from "../xhr/progress-event.js";
import { bytesOfBlob } from "./blob.js";

const [EMPTY, LOADING, DONE] = [0, 1, 2];

/** https://w3c.github.io/FileAPI/#blob-package-data */
const PACKAGES = {
  __proto__: null,
  readAsArrayBuffer: ({ bytes }) => bytes.slice().buffer,
  readAsBinaryString: ({ bytes }) => host("utf8.to_binary_string", bytes),
  readAsDataURL: ({ bytes, type }) =>
    `data:${type || "application/octet-stream"};base64,${host("utf8.to_base64", bytes)}`,
  readAsText: ({ bytes, type }, label) =>
    host("encoding.decode", bytes, `${label ?? exec(/charset="?([\w:.-]+)/, type)?.[1] ?? "utf-8"}`),
};

/** @global */
export class FileReader extends EventTarget {
  #readyState = EMPTY;
  #result = null;
  #error = null;
  #task = null;
  get readyState() {
    return this.#readyState;
  }
  get result() {
    return this.#result;
  }
  get error() {
    return this.#error;
  }
  abort() {
    if (this.#readyState !== LOADING) return;
    this.#task.callback = null;
    this.#error = new DOMException("The read was aborted.", "AbortError");
    this.#finish("abort", () => 0);
  }
  #finish(type, measure) {
    this.#readyState = DONE;
    fireProgress(this, type, measure);
    if (this.#readyState !== LOADING) fireProgress(this, "loadend", measure);
  }
  #read(blob, name, label) {
    const { length } = bytesOfBlob(blob);
    if (this.#readyState === LOADING)
      throw new DOMException("The object is already busy reading.", "InvalidStateError");
    this.#readyState = LOADING;
    this.#result = this.#error = null;
    const task = (this.#task = queueTask(() => {
      fireProgress(this, "loadstart");
      if (length > 0 && task.callback !== null) fireProgress(this, "progress", () => length);
      if (task.callback === null) return;
      this.#result = PACKAGES[name](blob[STATE], label);
      this.#finish("load", () => length);
    }));
  }
  static {
    for (const name in PACKAGES) {
      this.prototype[name] = function (blob, label = undefined) {
        this.#read(blob, name, label);
      };
    }
  }
}
defineConstants(FileReader, { EMPTY, LOADING, DONE });
defineEventHandlers(FileReader, "loadstart progress load abort error loadend");

/** A global of workers only. */
export class FileReaderSync {}
for (const name in PACKAGES) FileReaderSync.prototype[name] = (blob, label) => PACKAGES[name](blob[STATE], label);
