// Bodies as streams. https://fetch.spec.whatwg.org/#concept-body-stream
import { STATE } from "../dom/fields.js";
import { acquireReader, read } from "../streams/readable-steps.js";
import { streamOfBytes } from "../streams/readable-stream.js";
import { concatenate, interfaceOf } from "../webidl/buffers.js";
import { copyBytes } from "./body-conversions.js";

export function isUnusable({ [STATE]: stream }) {
  return stream.isDisturbed || stream.reader !== null;
}

export function streamOf({ body, isUsed }) {
  const stream = streamOfBytes(copyBytes(isUsed ? "" : body));
  if (isUsed) acquireReader(stream[STATE]);
  return stream;
}

export async function readWhole({ [STATE]: stream }) {
  acquireReader(stream);
  const chunks = [];
  for (;;) {
    const { value, done } = await read(stream);
    if (done) return concatenate(chunks);
    if (interfaceOf(value) !== "Uint8Array") throw new TypeError("A body's chunks must be Uint8Arrays");
    chunks[chunks.length] = value;
  }
}
