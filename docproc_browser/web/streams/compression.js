// https://compression.spec.whatwg.org/
import { host } from "../host.js";
import { concatenate, viewOf } from "../webidl/buffers.js";
import { push, wordSet } from "../webidl/intrinsics.js";
import { GenericTransformStream } from "./transform-stream.js";

const FORMATS = wordSet("gzip deflate deflate-raw");

/** The result comes in one piece, once the input is closed. */
function stepsFor(service, format) {
  if (!(format in FORMATS)) throw new TypeError(`Unsupported compression format: '${format}'`);
  const chunks = [];
  return [(chunk) => void push(chunks, viewOf(chunk).slice()), () => host(service, format, concatenate(chunks))];
}

/** @global */
export class CompressionStream extends GenericTransformStream {
  constructor(format) {
    super(...stepsFor("binary.compress", `${format}`));
  }
}

/** @global */
export class DecompressionStream extends GenericTransformStream {
  constructor(format) {
    super(...stepsFor("binary.decompress", `${format}`));
  }
}
