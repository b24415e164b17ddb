// https://streams.spec.whatwg.org/#ts-class
import { STATE } from "../dom/fields.js";
import { Unconstructible, defineStateGetters } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { desiredSizeOf, enqueue, errorReadable, requestClose, wantsChunks } from "./readable-steps.js";
import { ReadableStream } from "./readable-stream.js";
import { algorithmOf, defer } from "./support.js";
import { errorWritable } from "./writable-steps.js";
import { WritableStream } from "./writable-stream.js";

/** While there is backpressure, `relief` is a deferred promise that writes wait for. */
function relieve(stream) {
  stream.relief?.resolve();
  stream.relief = null;
}

function stopWriting(stream, error) {
  errorWritable(stream.writable[STATE], error);
  relieve(stream);
}

function errorBoth(stream, error) {
  errorReadable(stream.readable[STATE], error);
  stopWriting(stream, error);
}

/** @global */
export class TransformStreamDefaultController extends Unconstructible {
  get desiredSize() {
    return desiredSizeOf(this[STATE].readable[STATE]);
  }
  enqueue(chunk = undefined) {
    const output = this[STATE].readable[STATE];
    enqueue(output, chunk);
    if (!wantsChunks(output)) this[STATE].relief ??= defer();
  }
  error(error = undefined) {
    errorBoth(this[STATE], error);
  }
  terminate() {
    requestClose(this[STATE].readable[STATE]);
    stopWriting(this[STATE], new TypeError("The transform stream has been terminated"));
  }
}

/** @global */
export class TransformStream {
  constructor(transformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    const controller = create(TransformStreamDefaultController.prototype);
    const stream = (this[STATE] = controller[STATE] = { __proto__: null, relief: defer() });
    const transform = transformer?.transform
      ? algorithmOf(transformer, "transform")
      : (chunk) => controller.enqueue(chunk);
    const flush = algorithmOf(transformer, "flush");
    const cancel = algorithmOf(transformer, "cancel");
    const started = defer();
    const start = () => started.promise;
    const guarded = (steps) => async (argument) => {
      try {
        await steps(argument);
      } catch (error) {
        errorBoth(stream, error);
        throw error;
      }
    };
    const write = guarded(async (chunk) => {
      await stream.relief?.promise;
      if (stream.writable[STATE].state === "erroring") throw stream.writable[STATE].error;
      await transform(chunk, controller);
    });
    const close = guarded(async () => {
      await flush(controller);
      requestClose(stream.readable[STATE]);
    });
    const stop = guarded(async (reason) => {
      await cancel(reason);
      errorBoth(stream, reason);
    });
    stream.writable = new WritableStream({ start, write, close, abort: stop }, writableStrategy);
    stream.readable = new ReadableStream(
      { start, pull: () => relieve(stream), cancel: stop },
      { highWaterMark: readableStrategy?.highWaterMark ?? 0, size: readableStrategy?.size },
    );
    started.resolve(transformer?.start?.(controller));
  }
}
defineStateGetters(TransformStream, "readable writable");

/** https://streams.spec.whatwg.org/#generictransformstream. Both functions return the next output, which may be empty. */
export class GenericTransformStream {
  #stream;
  constructor(convert, finish) {
    const emit = (output, controller) => output?.length > 0 && controller.enqueue(output);
    this.#stream = new TransformStream({
      transform: (chunk, controller) => emit(convert(chunk), controller),
      flush: (controller) => emit(finish(), controller),
    });
  }
  get readable() {
    return this.#stream.readable;
  }
  get writable() {
    return this.#stream.writable;
  }
}
