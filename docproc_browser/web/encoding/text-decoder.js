// https://encoding.spec.whatwg.org/#interface-textdecoder
import { host } from "../host.js";
import { concatenate, viewOf } from "../webidl/buffers.js";
import { slice } from "../webidl/intrinsics.js";

/** @global */
export class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #unfinished = null;
  #isAtStart = true;
  constructor(label = "utf-8", options = undefined) {
    this.#encoding = label === "utf-8" ? label : host("encoding.name_of", `${label}`);
    this.#fatal = !!options?.fatal;
    this.#ignoreBOM = !!options?.ignoreBOM;
  }
  get encoding() {
    return this.#encoding;
  }
  get fatal() {
    return this.#fatal;
  }
  get ignoreBOM() {
    return this.#ignoreBOM;
  }
  decode(input = new Uint8Array(0), options = undefined) {
    const goesOn = !!options?.stream;
    let bytes = this.#unfinished === null ? viewOf(input) : concatenate([this.#unfinished, viewOf(input)]);
    const end = bytes.length - (goesOn ? host("encoding.unfinished_length", bytes, this.#encoding) : 0);
    this.#unfinished = end < bytes.length ? bytes.slice(end) : null;
    if (end < bytes.length) bytes = bytes.subarray(0, end);
    const text = host("encoding.decode_part", bytes, this.#encoding, this.#fatal);
    const hasMark = this.#isAtStart && !this.#ignoreBOM && text[0] === "\ufeff";
    this.#isAtStart = !goesOn || (this.#isAtStart && text === "");
    return hasMark ? slice(text, 1) : text;
  }
}
