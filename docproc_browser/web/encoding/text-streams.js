// https://encoding.spec.whatwg.org/#interface-textdecoderstream
import { GenericTransformStream } from "../streams/transform-stream.js";
import { toBytes } from "../webidl/buffers.js";
import { TextDecoder } from "./text-decoder.js";

/** @global */
export class TextDecoderStream extends GenericTransformStream {
  #decoder;
  constructor(label = undefined, options = undefined) {
    const decoder = new TextDecoder(label, options);
    super(
      (chunk) => decoder.decode(chunk, { stream: true }),
      () => decoder.decode(),
    );
    this.#decoder = decoder;
  }
  get encoding() {
    return this.#decoder.encoding;
  }
  get fatal() {
    return this.#decoder.fatal;
  }
  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}

/** @global */
export class TextEncoderStream extends GenericTransformStream {
  constructor() {
    let leadingSurrogate = "";
    const encode = (chunk) => {
      const text = `${leadingSurrogate}${chunk}`;
      leadingSurrogate = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.at(-1) : "";
      return toBytes(text.slice(0, text.length - leadingSurrogate.length));
    };
    super(encode, () => toBytes(leadingSurrogate));
  }
  get encoding() {
    return "utf-8";
  }
}
