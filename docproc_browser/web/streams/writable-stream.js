// https://streams.spec.whatwg.org/#ws-class
import { AbortController } from "../dom/abort-signal.js";
import { STATE } from "../dom/fields.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { SizedQueue, algorithmOf } from "./support.js";
import {
  abortWritable,
  acquireWriter,
  closeWritable,
  errorWritable,
  releaseWriter,
  runSink,
  write,
} from "./writable-steps.js";

/** @global */
export class WritableStreamDefaultController extends Unconstructible {
  get signal() {
    return this[STATE].aborter.signal;
  }
  error(error = undefined) {
    errorWritable(this[STATE], error);
  }
}

export function stateOfWritable(stream) {
  if (stream?.[STATE]?.aborter === undefined) throw new TypeError("The argument is not of type 'WritableStream'");
  return stream[STATE];
}

function streamOf({ [STATE]: writer }) {
  if (writer.stream === null) throw new TypeError("The writer has been released");
  return writer.stream;
}

/** @global */
export class WritableStreamDefaultWriter {
  constructor(stream) {
    this[STATE] = acquireWriter(stateOfWritable(stream));
  }
  get closed() {
    return this[STATE].closed.promise;
  }
  get ready() {
    return this[STATE].ready.promise;
  }
  get desiredSize() {
    const { state, queue } = streamOf(this);
    return state === "writable" ? queue.desiredSize : state === "closed" ? 0 : null;
  }
  async write(chunk = undefined) {
    await write(streamOf(this), chunk);
  }
  async close() {
    await closeWritable(streamOf(this));
  }
  async abort(reason = undefined) {
    await abortWritable(streamOf(this), reason);
  }
  releaseLock() {
    releaseWriter(this[STATE]);
  }
}

function unlocked({ [STATE]: stream }) {
  if (stream.writer !== null) throw new TypeError("The stream is locked to a writer");
  return stream;
}

/** @global */
export class WritableStream {
  constructor(sink = undefined, strategy = undefined) {
    if (sink?.type !== undefined) throw new RangeError("A writable stream has no type");
    const controller = create(WritableStreamDefaultController.prototype);
    const stream = {
      __proto__: null,
      state: "writable",
      queue: new SizedQueue(strategy, 1),
      writer: null,
      closeRequest: null,
      abortRequest: null,
      isBusy: true,
      aborter: new AbortController(),
      controller,
      write: algorithmOf(sink, "write"),
      close: algorithmOf(sink, "close"),
      abort: algorithmOf(sink, "abort"),
    };
    this[STATE] = controller[STATE] = stream;
    const outcome = sink?.start?.(controller);
    runSink(stream, new Promise((resolve) => resolve(outcome)));
  }
  get locked() {
    return this[STATE].writer !== null;
  }
  async abort(reason = undefined) {
    await abortWritable(unlocked(this), reason);
  }
  async close() {
    await closeWritable(unlocked(this));
  }
  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}
