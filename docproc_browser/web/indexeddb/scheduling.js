// A transaction's life. https://w3c.github.io/IndexedDB/#transaction-lifecycle
// A database runs its transactions one after another. One stays active until it finds no request waiting.
import { fireEvent } from "../dom/dispatch.js";
import { STATE } from "../dom/fields.js";
import { queueTask } from "../html/event-loop.js";
import { push } from "../webidl/intrinsics.js";
import { IDBRequest, createRequest, settle } from "./request.js";

// Tasks take virtual time, which a large import would use up.
const REQUESTS_PER_TASK = 100;

/** Calls `start` in a task once the earlier entries of `queue` have called `finishTurn`. */
export function takeTurn(queue, start) {
  const wake = () => void queueTask(start);
  if (push(queue, wake) === 1) wake();
}

export function finishTurn(queue) {
  queue.shift();
  queue[0]?.();
}

export function checkActive({ [STATE]: transaction }) {
  if (transaction.isFinished) throw new DOMException("The transaction has finished.", "TransactionInactiveError");
}

export function checkWritable(transaction) {
  checkActive(transaction);
  if (transaction[STATE].mode === "readonly") throw new DOMException("The transaction is read-only.", "ReadOnlyError");
}

/** `operation` takes the transaction's undo list, and gives the result. Without a request, its error aborts. */
export function schedule(transaction, operation, request) {
  if (request !== null) request[STATE].isDone = false;
  push(transaction[STATE].steps, { operation, request });
  return request;
}

export function placeRequest(source, operation) {
  const { transaction } = source[STATE];
  checkActive(transaction);
  return schedule(transaction, operation, createRequest(IDBRequest, source, transaction));
}

export function abortTransaction({ [STATE]: transaction }, error) {
  if (transaction.isAborted) return;
  transaction.isAborted = transaction.isFinished = true;
  transaction.error = error;
  while (transaction.undo.length > 0) transaction.undo.pop()();
}

function runStep(transaction, { operation, request }) {
  const state = transaction[STATE];
  let result;
  let error = null;
  try {
    if (state.isAborted) throw new DOMException("The transaction was aborted.", "AbortError");
    result = operation(state.undo);
  } catch (thrown) {
    error = thrown;
  }
  const isUnhandled = request === null || settle(request, result, error);
  if (error !== null && isUnhandled) abortTransaction(transaction, error);
}

export function runTransaction(transaction) {
  const state = transaction[STATE];
  if (state.steps.length > 0) {
    for (const step of state.steps.splice(0, REQUESTS_PER_TASK)) runStep(transaction, step);
    queueTask(() => runTransaction(transaction));
    return;
  }
  state.isFinished = true;
  state.isOver = true;
  fireEvent(transaction, state.isAborted ? "abort" : "complete", state.isAborted);
  finishTurn(state.connection[STATE].database.transactions);
  state.onEnd?.();
}
