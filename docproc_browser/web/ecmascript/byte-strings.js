// https://tc39.es/proposal-arraybuffer-base64/spec/
import { host } from "../host.js";

/** @partial Uint8Array */
export class ByteStrings {
  static fromBase64(text, options = undefined) {
    const swap = (found) => ({ "-": "+", _: "/" })[found] ?? "!";
    try {
      return host("utf8.from_base64", options?.alphabet === "base64url" ? text.replace(/[-_+/]/g, swap) : text, false);
    } catch (error) {
      throw error instanceof DOMException ? new SyntaxError(error.message) : error;
    }
  }
  static fromHex(text) {
    if (text.length % 2 === 1 || /[^\da-f]/i.test(text)) throw new SyntaxError("The string is not hexadecimal");
    return new Uint8Array((text.match(/../g) ?? []).map((digits) => parseInt(digits, 16)));
  }
  toBase64(options = undefined) {
    let text = host("utf8.to_base64", this);
    if (options?.alphabet === "base64url") text = text.replaceAll("+", "-").replaceAll("/", "_");
    return options?.omitPadding ? text.replaceAll("=", "") : text;
  }
  toHex() {
    return this.reduce((text, byte) => text + byte.toString(16).padStart(2, "0"), "");
  }
}
