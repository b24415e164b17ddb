// https://streams.spec.whatwg.org/#readable-stream-pipe-to
import { whenAborted } from "../dom/abort-signal.js";
import { STATE } from "../dom/fields.js";
import { then } from "../webidl/intrinsics.js";
import { acquireReader, cancelReadable, read, releaseReader } from "./readable-steps.js";
import { defer, ignore } from "./support.js";
import { abortWritable, acquireWriter, closeWritable, releaseWriter, write } from "./writable-steps.js";
import { stateOfWritable } from "./writable-stream.js";

/** Throws at once if either stream is locked. */
export function pipe({ [STATE]: source }, writable, options) {
  const { preventAbort, preventCancel, preventClose, signal } = options ?? {};
  const destination = stateOfWritable(writable);
  if (destination.writer !== null) throw new TypeError("Cannot pipe to a locked stream");
  const reader = acquireReader(source);
  const writer = acquireWriter(destination);
  const outcome = defer();
  let lastWrite;
  let isEnding = false;

  /** `finish` runs once what was read has been written, and throws if the pipe has failed. */
  const shutDown = (finish) => {
    if (isEnding) return;
    isEnding = true;
    const end = async () => {
      try {
        await lastWrite;
        await finish();
      } finally {
        releaseWriter(writer);
        releaseReader(reader);
      }
    };
    outcome.resolve(end());
  };
  const fail = (aborts, cancels) => (error) =>
    shutDown(async () => {
      if (aborts) await abortWritable(destination, error);
      if (cancels && source.state === "readable") await cancelReadable(source, error);
      throw error;
    });

  const pump = async () => {
    while (!isEnding) {
      await writer.ready.promise;
      if (isEnding) return;
      const { value, done } = await read(source);
      if (done) shutDown(() => preventClose || destination.closeRequest !== null || closeWritable(destination));
      else lastWrite = then(write(destination, value), ignore, ignore);
    }
  };

  const onAbort = fail(!preventAbort, !preventCancel);
  if (signal?.aborted) onAbort(signal.reason);
  else if (signal) whenAborted(signal, onAbort);
  then(reader.closed.promise, undefined, fail(!preventAbort, false));
  then(writer.closed.promise, undefined, fail(false, !preventCancel));
  if (destination.closeRequest !== null) {
    fail(false, !preventCancel)(new TypeError("The destination stream is closed"));
  }
  then(pump(), undefined, ignore); // the closed promises report every error
  return outcome.promise;
}
