// The abstract operations, on a writable stream's STATE. https://streams.spec.whatwg.org/#ws-all-abstract-ops
import { then } from "../webidl/intrinsics.js";
import { defer, deferQuietly, rejectedQuietly } from "./support.js";

function isWritable(stream) {
  return stream.state === "writable" && stream.closeRequest === null;
}

function updateReadiness(stream) {
  const { writer } = stream;
  const isFull = isWritable(stream) && stream.queue.desiredSize <= 0;
  if (writer === null || writer.isWaiting === isFull) return;
  writer.isWaiting = isFull;
  if (isFull) writer.ready = deferQuietly();
  else writer.ready.resolve();
}

function rejectReady(writer, error) {
  writer.ready.reject(error);
  writer.ready = rejectedQuietly(error);
  writer.isWaiting = false;
}

function finishErroring(stream) {
  const { queue, error, abortRequest } = stream;
  stream.state = "errored";
  while (!queue.isEmpty) queue.shift().extra.reject(error);
  stream.closeRequest?.reject(error);
  stream.writer?.closed.reject(error);
  if (abortRequest?.wasErroring) abortRequest.reject(error);
  else abortRequest?.resolve(then(stream.abort(error), () => {}));
}

export function errorWritable(stream, error) {
  if (stream.state !== "writable") return;
  stream.state = "erroring";
  stream.error = error;
  if (stream.writer !== null) rejectReady(stream.writer, error);
  advance(stream);
}

/** Runs one of the sink's methods at a time, and settles `request` with it. */
export function runSink(stream, promise, request, onSuccess) {
  stream.isBusy = true;
  const succeed = () => {
    stream.isBusy = false;
    request?.resolve();
    onSuccess?.();
    advance(stream);
  };
  then(promise, succeed, (error) => {
    stream.isBusy = false;
    request?.reject(error);
    if (stream.state === "writable") errorWritable(stream, error);
    else advance(stream);
  });
}

function advance(stream) {
  const { state, queue, closeRequest } = stream;
  if (stream.isBusy || state === "closed" || state === "errored") return;
  if (state === "erroring") {
    finishErroring(stream);
  } else if (!queue.isEmpty) {
    const { value, extra: request } = queue.peek();
    stream.isBusy = true; // the sink may write again at once
    runSink(stream, stream.write(value, stream.controller), request, () => {
      queue.shift();
      updateReadiness(stream);
    });
  } else if (closeRequest !== null) {
    runSink(stream, stream.close(), closeRequest, () => {
      stream.state = "closed";
      stream.abortRequest?.resolve();
      stream.writer?.closed.resolve();
    });
  }
}

export function write(stream, chunk) {
  const request = defer();
  try {
    if (isWritable(stream)) stream.queue.push(chunk, request);
  } catch (error) {
    errorWritable(stream, error);
  }
  if (stream.state === "erroring" || stream.state === "errored") request.reject(stream.error);
  else if (!isWritable(stream)) request.reject(new TypeError("Cannot write to a stream that is closing or closed"));
  updateReadiness(stream);
  advance(stream);
  return request.promise;
}

export async function closeWritable(stream) {
  if (stream.closeRequest !== null || stream.state === "errored")
    throw new TypeError("The stream is closed or errored");
  stream.closeRequest = defer();
  updateReadiness(stream);
  advance(stream);
  await stream.closeRequest.promise;
}

export async function abortWritable(stream, reason) {
  if (stream.state === "closed" || stream.state === "errored") return;
  if (stream.abortRequest === null) {
    stream.abortRequest = defer();
    stream.abortRequest.wasErroring = stream.state === "erroring";
    stream.aborter.abort(reason);
    errorWritable(stream, reason);
  }
  await stream.abortRequest.promise;
}

export function acquireWriter(stream) {
  if (stream.writer !== null) throw new TypeError("The stream is locked to a writer");
  const writer = (stream.writer = {
    __proto__: null,
    stream,
    ready: deferQuietly(),
    closed: deferQuietly(),
    isWaiting: true,
  });
  if (stream.state === "erroring" || stream.state === "errored") rejectReady(writer, stream.error);
  if (stream.state === "errored") writer.closed.reject(stream.error);
  if (stream.state === "closed") writer.closed.resolve();
  updateReadiness(stream);
  return writer;
}

export function releaseWriter(writer) {
  if (writer.stream === null) return;
  const error = new TypeError("The writer has been released");
  rejectReady(writer, error);
  writer.closed.reject(error);
  writer.closed = rejectedQuietly(error);
  writer.stream = writer.stream.writer = null;
}
