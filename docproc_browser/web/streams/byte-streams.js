// https://streams.spec.whatwg.org/#rbs-controller-class
// The source fills a buffer of the stream's, from which a reader's own is filled; no buffer is detached.
import { STATE } from "../dom/fields.js";
import { viewOf } from "../webidl/buffers.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { enqueue, read } from "./readable-steps.js";
import { GenericReader, ReadableController, streamOfReader } from "./readable-stream.js";
import { SizedQueue } from "./support.js";

export function createByteQueue(strategy) {
  if (strategy?.size !== undefined) throw new RangeError("A byte stream's strategy cannot have a size function");
  return new SizedQueue({ highWaterMark: strategy?.highWaterMark, size: (chunk) => chunk.byteLength }, 0);
}

function checkView(view) {
  if (!ArrayBuffer.isView(view) || view.byteLength === 0) throw new TypeError("Expected a view that is not empty");
}

/** @global */
export class ReadableStreamBYOBRequest extends Unconstructible {
  get view() {
    return this[STATE].view;
  }
  respond(length) {
    this.respondWithNewView(this[STATE].view.subarray(0, length));
  }
  respondWithNewView(view) {
    if (view.byteLength > 0) enqueue(this[STATE].stream, viewOf(view));
  }
}

/** @global */
export class ReadableByteStreamController extends ReadableController {
  get byobRequest() {
    const stream = this[STATE];
    const request = stream.requests[0];
    // A source answers with respond(0) after it has closed the stream.
    if (request === undefined) return stream.isCloseRequested ? (stream.lastOffer ?? null) : null;
    if (!request.room) return null;
    request.offer ??= create(ReadableStreamBYOBRequest.prototype, {
      [STATE]: { value: { stream, view: new Uint8Array(request.room) } },
    });
    return (stream.lastOffer = request.offer);
  }
  enqueue(chunk) {
    checkView(chunk);
    enqueue(this[STATE], viewOf(chunk));
  }
}

/** Gives back what a read took too much of, even if the stream has closed on it. */
function putBack(stream, rest) {
  if (stream.state === "errored") return;
  if (stream.requests.length > 0) return void stream.requests.shift().resolve({ value: rest, done: false });
  stream.queue.unshift(rest);
  stream.state = "readable";
}

/** @global */
export class ReadableStreamBYOBReader extends GenericReader {
  constructor(stream) {
    if (!stream?.[STATE]?.isBytes) throw new TypeError("Cannot use a BYOB reader with a non-byte stream");
    super(stream);
  }
  async read(view, options = undefined) {
    checkView(view);
    const stream = streamOfReader(this);
    const target = viewOf(view);
    const unit = view.BYTES_PER_ELEMENT ?? 1;
    let filled = 0;
    let done = false;
    while (
      !done &&
      filled < target.length &&
      (filled < unit * (options?.min ?? 1) || filled % unit > 0 || !stream.queue.isEmpty)
    ) {
      const room = target.length - filled;
      const result = await read(stream, room);
      if ((done = result.done)) break;
      target.set(result.value.subarray(0, room), filled);
      filled += Math.min(room, result.value.length);
      if (result.value.length > room) putBack(stream, result.value.subarray(room));
    }
    return { value: new view.constructor(view.buffer, view.byteOffset, Math.floor(filled / unit)), done };
  }
}
