// https://encoding.spec.whatwg.org/#interface-textencoder
import { host } from "../host.js";

const isContinuation = (byte) => (byte & 0xc0) === 0x80;

/** @global */
export class TextEncoder {
  get encoding() {
    return "utf-8";
  }
  encode(input = "") {
    return host("utf8.encode", `${input}`);
  }
  encodeInto(source, destination) {
    const text = `${source}`;
    const bytes = host("utf8.encode", text);
    let written = Math.min(bytes.length, destination.length);
    while (isContinuation(bytes[written])) written--;
    const part = bytes.subarray(0, written);
    destination.set(part);
    return { read: written === bytes.length ? text.length : host("utf8.decode", part).length, written };
  }
}
