// https://webidl.spec.whatwg.org/#BufferSource
import { host } from "../host.js";
import { call, slice } from "./intrinsics.js";

const { isView } = ArrayBuffer;
const { toString } = Object.prototype;

/** The name of an object's interface, in whichever realm it was made. */
export function interfaceOf(value) {
  return slice(call(toString, value), "[object ".length, -1);
}

export function isBufferSource(value) {
  return isView(value) || interfaceOf(value) === "ArrayBuffer" || interfaceOf(value) === "SharedArrayBuffer";
}

/** A view of the same memory. */
export function viewOf(source) {
  if (!isBufferSource(source)) throw new TypeError("The value is not of type '(ArrayBuffer or ArrayBufferView)'");
  if (source.byteLength === 0) return new Uint8Array(0); // it may be detached
  return isView(source) ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
}

/** Bodies are kept as text where they are UTF-8. */
export function toBytes(content) {
  return typeof content === "string" ? host("utf8.encode", content) : content;
}

/** A new array of all the parts, which are texts and Uint8Arrays. */
export function concatenate(parts) {
  const arrays = [];
  let size = 0;
  for (let i = 0; i < parts.length; i++) size += (arrays[i] = toBytes(parts[i])).length;
  const whole = new Uint8Array(size);
  for (let i = 0, offset = 0; i < arrays.length; offset += arrays[i++].length) whole.set(arrays[i], offset);
  return whole;
}
