// The abstract operations, on a readable stream's STATE. https://streams.spec.whatwg.org/#rs-all-abstract-ops
import { push, then } from "../webidl/intrinsics.js";
import { defer, deferQuietly, rejectedQuietly } from "./support.js";

export function desiredSizeOf({ state, queue }) {
  return state === "readable" ? queue.desiredSize : state === "closed" ? 0 : null;
}

export function isOpen(stream) {
  return stream.state === "readable" && !stream.isCloseRequested;
}

export function wantsChunks(stream) {
  return isOpen(stream) && stream.isStarted && (stream.requests.length > 0 || stream.queue.desiredSize > 0);
}

export function pullIfNeeded(stream) {
  if (!wantsChunks(stream)) return;
  stream.pullsAgain = stream.isPulling;
  if (stream.isPulling) return;
  stream.isPulling = true;
  const pulled = () => {
    stream.isPulling = false;
    if (stream.pullsAgain) pullIfNeeded(stream);
  };
  then(stream.pull(stream.controller), pulled, (error) => errorReadable(stream, error));
}

export function enqueue(stream, chunk) {
  if (!isOpen(stream)) throw new TypeError("Cannot enqueue a chunk into a stream that is closed or errored");
  try {
    if (stream.requests.length > 0) stream.requests.shift().resolve({ value: chunk, done: false });
    else stream.queue.push(chunk);
  } catch (error) {
    errorReadable(stream, error);
    throw error;
  }
  pullIfNeeded(stream);
}

function finishClosing(stream) {
  stream.state = "closed";
  stream.reader?.closed.resolve();
  while (stream.requests.length > 0) stream.requests.shift().resolve({ value: undefined, done: true });
}

export function requestClose(stream) {
  if (!isOpen(stream)) return;
  stream.isCloseRequested = true;
  if (stream.queue.isEmpty) finishClosing(stream);
}

function rejectReads(stream, error) {
  stream.reader?.closed.reject(error);
  while (stream.requests.length > 0) stream.requests.shift().reject(error);
}

export function errorReadable(stream, error) {
  if (stream.state !== "readable") return;
  stream.state = "errored";
  stream.error = error;
  stream.queue.clear();
  rejectReads(stream, error);
}

export async function cancelReadable(stream, reason) {
  stream.isDisturbed = true;
  if (stream.state === "errored") throw stream.error;
  if (stream.state === "closed") return;
  stream.queue.clear();
  finishClosing(stream);
  await stream.cancel(reason);
}

/** `room` is the size of the buffer that a byte source is offered. */
export function read(stream, room = stream.autoAllocateChunkSize) {
  const request = defer();
  request.room = room;
  stream.isDisturbed = true;
  if (stream.state === "errored") request.reject(stream.error);
  else if (stream.state === "closed") request.resolve({ value: undefined, done: true });
  else if (stream.queue.isEmpty) push(stream.requests, request);
  else request.resolve({ value: stream.queue.shift().value, done: false });
  if (stream.isCloseRequested && stream.state === "readable" && stream.queue.isEmpty) finishClosing(stream);
  else pullIfNeeded(stream);
  return request.promise;
}

export function acquireReader(stream) {
  if (stream.reader !== null) throw new TypeError("The stream is locked to a reader");
  const closed = deferQuietly();
  if (stream.state === "closed") closed.resolve();
  else if (stream.state === "errored") closed.reject(stream.error);
  return (stream.reader = { __proto__: null, stream, closed });
}

export function releaseReader(reader) {
  const { stream } = reader;
  if (stream === null) return;
  const error = new TypeError("The reader has been released");
  rejectReads(stream, error);
  reader.closed = rejectedQuietly(error);
  reader.stream = stream.reader = null;
}
