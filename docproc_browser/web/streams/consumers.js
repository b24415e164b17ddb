// Between readable streams and iterators, and from one stream to two. https://streams.spec.whatwg.org/#rs-abstract-ops
import { STATE } from "../dom/fields.js";
import { then } from "../webidl/intrinsics.js";
import {
  acquireReader,
  cancelReadable,
  enqueue,
  errorReadable,
  isOpen,
  read,
  releaseReader,
  requestClose,
} from "./readable-steps.js";
import { ReadableStream } from "./readable-stream.js";
import { deferQuietly } from "./support.js";

export function iterate(reader, preventCancel) {
  const { stream } = reader;
  return {
    async next() {
      if (reader.stream === null) return { value: undefined, done: true };
      let result;
      try {
        return (result = await read(stream));
      } finally {
        if (result?.done !== false) releaseReader(reader);
      }
    },
    async return(value) {
      const canceled = !preventCancel && reader.stream !== null && cancelReadable(stream, value);
      releaseReader(reader);
      await canceled;
      return { value, done: true };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

export function fromIterable(iterable) {
  const iterator = (iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator]).call(iterable);
  const pull = async ({ [STATE]: stream }) => {
    const { value, done } = await iterator.next();
    if (done) requestClose(stream);
    else enqueue(stream, await value);
  };
  return new ReadableStream({ pull, cancel: (reason) => iterator.return?.(reason) }, { highWaterMark: 0 });
}

export function tee(stream) {
  const reader = acquireReader(stream);
  const ended = deferQuietly();
  const reasons = [];
  let reading = null;
  let canceledCount = 0;

  const forward = ({ value, done }) => {
    reading = null;
    branches.forEach(({ [STATE]: branch }, index) => {
      if (done) requestClose(branch);
      else if (isOpen(branch)) enqueue(branch, stream.isBytes && index > 0 ? value.slice() : value);
    });
    if (done) ended.resolve();
  };
  const branches = [0, 1].map((index) => {
    const cancel = (reason) => {
      reasons[index] = reason;
      if (++canceledCount === 2) ended.resolve(cancelReadable(stream, reasons));
      return ended.promise;
    };
    const pull = () => (reading ??= then(read(stream), forward));
    return new ReadableStream({ type: stream.isBytes ? "bytes" : undefined, pull, cancel });
  });
  then(reader.closed.promise, undefined, (error) => {
    for (const branch of branches) errorReadable(branch[STATE], error);
    ended.resolve();
  });
  return [...branches];
}
