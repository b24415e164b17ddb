// https://w3c.github.io/IndexedDB/#request-api
import { EVENT_PARENT, dispatch } from "../dom/dispatch.js";
import { EventTarget } from "../dom/event-target.js";
import { Event, defineEventFields } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { defineStateGetters, illegalConstructor } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";

export function invalidState(message) {
  return new DOMException(message, "InvalidStateError");
}

/** An object of an interface that pages cannot construct. */
export function instantiate(Interface, state) {
  const object = create(Interface.prototype);
  object[STATE] = state;
  return object;
}

export function createRequest(Interface, source, transaction) {
  return instantiate(Interface, {
    __proto__: null,
    source,
    transaction,
    isDone: false,
    result: undefined,
    error: null,
  });
}

/** Returns false if a listener cancelled the event. */
export function settle(request, result, error, event = null) {
  Object.assign(request[STATE], { isDone: true, result, error });
  event ??= error === null ? new Event("success") : new Event("error", { bubbles: true, cancelable: true });
  return dispatch(request, event);
}

function finished({ [STATE]: request }) {
  if (!request.isDone) throw invalidState("The request has not finished.");
  return request;
}

/** @global */
export class IDBRequest extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get result() {
    return finished(this).result;
  }
  get error() {
    return finished(this).error;
  }
  get readyState() {
    return this[STATE].isDone ? "done" : "pending";
  }
  [EVENT_PARENT]() {
    return this[STATE].source && this[STATE].transaction;
  }
}
defineStateGetters(IDBRequest, "source transaction");
defineEventHandlers(IDBRequest, "success error");

/** @global */
export class IDBOpenDBRequest extends IDBRequest {}
defineEventHandlers(IDBOpenDBRequest, "blocked upgradeneeded");

/** @global */
export class IDBVersionChangeEvent extends Event {}
defineEventFields(IDBVersionChangeEvent, { oldVersion: 0, newVersion: null });
