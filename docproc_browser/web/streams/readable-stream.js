// https://streams.spec.whatwg.org/#rs-class
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { call, create, then } from "../webidl/intrinsics.js";
import {
  acquireReader,
  cancelReadable,
  desiredSizeOf,
  enqueue,
  errorReadable,
  isOpen,
  pullIfNeeded,
  read,
  releaseReader,
  requestClose,
} from "./readable-steps.js";
import { SizedQueue, algorithmOf } from "./support.js";

const bytes = () => load("streams/byte-streams.js");
const consumers = () => load("streams/consumers.js");

export class ReadableController extends Unconstructible {
  get desiredSize() {
    return desiredSizeOf(this[STATE]);
  }
  close() {
    if (!isOpen(this[STATE])) throw new TypeError("Cannot close a stream that is closed or errored");
    requestClose(this[STATE]);
  }
  error(error = undefined) {
    errorReadable(this[STATE], error);
  }
}

/** @global */
export class ReadableStreamDefaultController extends ReadableController {
  enqueue(chunk = undefined) {
    enqueue(this[STATE], chunk);
  }
}

export function streamOfReader({ [STATE]: reader }) {
  if (reader.stream === null) throw new TypeError("The reader has been released");
  return reader.stream;
}

export class GenericReader {
  constructor(stream) {
    if (stream?.[STATE]?.requests === undefined) throw new TypeError("The argument is not of type 'ReadableStream'");
    this[STATE] = acquireReader(stream[STATE]);
  }
  get closed() {
    return this[STATE].closed.promise;
  }
  async cancel(reason = undefined) {
    await cancelReadable(streamOfReader(this), reason);
  }
  releaseLock() {
    releaseReader(this[STATE]);
  }
}

/** @global */
export class ReadableStreamDefaultReader extends GenericReader {
  read() {
    const { stream } = this[STATE];
    return stream === null ? new Promise(() => streamOfReader(this)) : read(stream);
  }
}

/** @global */
export class ReadableStream {
  constructor(source = undefined, strategy = undefined) {
    const { type, start, autoAllocateChunkSize } = source ?? {};
    const isBytes = `${type}` === "bytes";
    if (!isBytes && type !== undefined) throw new TypeError(`'${type}' is not a valid type of stream`);
    const controller = create(
      (isBytes ? bytes().ReadableByteStreamController : ReadableStreamDefaultController).prototype,
    );
    const stream = {
      __proto__: null,
      state: "readable",
      isBytes,
      autoAllocateChunkSize,
      queue: isBytes ? bytes().createByteQueue(strategy) : new SizedQueue(strategy, 1),
      requests: [],
      reader: null,
      isDisturbed: false,
      controller,
      pull: algorithmOf(source, "pull"),
      cancel: algorithmOf(source, "cancel"),
    };
    this[STATE] = controller[STATE] = stream;
    const outcome = start === undefined ? undefined : call(start, source, controller);
    const started = () => {
      stream.isStarted = true;
      pullIfNeeded(stream);
    };
    then(new Promise((resolve) => resolve(outcome)), started, (error) => errorReadable(stream, error));
  }
  static from(iterable) {
    return consumers().fromIterable(iterable);
  }
  get locked() {
    return this[STATE].reader !== null;
  }
  async cancel(reason = undefined) {
    if (this[STATE].reader !== null) throw new TypeError("Cannot cancel a locked stream");
    await cancelReadable(this[STATE], reason);
  }
  getReader(options = undefined) {
    const mode = options?.mode;
    if (mode !== undefined && mode !== "byob") throw new TypeError(`'${mode}' is not a valid mode`);
    return mode ? new (bytes().ReadableStreamBYOBReader)(this) : new ReadableStreamDefaultReader(this);
  }
  pipeThrough({ readable, writable }, options = undefined) {
    then(load("streams/piping.js").pipe(this, writable, options), undefined, () => {});
    return readable;
  }
  async pipeTo(destination, options = undefined) {
    await load("streams/piping.js").pipe(this, destination, options);
  }
  tee() {
    return consumers().tee(this[STATE]);
  }
  values(options = undefined) {
    return consumers().iterate(acquireReader(this[STATE]), !!options?.preventCancel);
  }
}
ReadableStream.prototype[Symbol.asyncIterator] = ReadableStream.prototype.values;

/** The stream takes over the array. */
export function streamOfBytes(content) {
  const stream = new ReadableStream({ type: "bytes" });
  if (content.length > 0) enqueue(stream[STATE], content);
  requestClose(stream[STATE]);
  return stream;
}
