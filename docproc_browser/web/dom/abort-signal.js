// https://dom.spec.whatwg.org/#aborting-ongoing-activities
import { defineEventHandlers } from "../html/event-handlers.js";
import { queueTask } from "../html/event-loop.js";
import { defineStateGetters, illegalConstructor } from "../webidl/interfaces.js";
import { arrayFrom, create, push } from "../webidl/intrinsics.js";
import { fireEvent } from "./dispatch.js";
import { EventTarget } from "./event-target.js";
import { STATE } from "./fields.js";

function createSignal() {
  const signal = create(AbortSignal.prototype);
  signal[STATE] = { __proto__: null, aborted: false, reason: undefined, abortSteps: [], followers: [] };
  return signal;
}

function signalAbort(signal, reason = new DOMException("signal is aborted without reason", "AbortError")) {
  // Every follower counts as aborted before any listener runs.
  const aborted = [];
  const mark = (each) => {
    if (each[STATE].aborted) return;
    each[STATE].aborted = true;
    each[STATE].reason = reason;
    push(aborted, each);
    each[STATE].followers.forEach(mark);
  };
  mark(signal);
  for (let i = 0; i < aborted.length; i++) {
    aborted[i][STATE].abortSteps.splice(0).forEach((steps) => steps(reason));
    fireEvent(aborted[i], "abort");
  }
  return signal;
}

/** Calls `steps` with the reason, before the page's listeners. */
export function whenAborted(signal, steps) {
  push(signal[STATE].abortSteps, steps);
}

export function followSignals(signals) {
  const follower = createSignal();
  const aborted = signals.find((signal) => signal[STATE].aborted);
  if (aborted) return signalAbort(follower, aborted[STATE].reason);
  for (let i = 0; i < signals.length; i++) push(signals[i][STATE].followers, follower);
  return follower;
}

/** @global */
export class AbortSignal extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  static abort(reason = undefined) {
    return signalAbort(createSignal(), reason);
  }
  static timeout(milliseconds) {
    const signal = createSignal();
    queueTask(() => signalAbort(signal, new DOMException("signal timed out", "TimeoutError")), +milliseconds || 0);
    return signal;
  }
  static any(signals) {
    return followSignals(arrayFrom(signals));
  }
  throwIfAborted() {
    if (this[STATE].aborted) throw this[STATE].reason;
  }
}
defineStateGetters(AbortSignal, "aborted reason");
defineEventHandlers(AbortSignal, "abort");

/** @global */
export class AbortController {
  #signal = createSignal();
  get signal() {
    return this.#signal;
  }
  abort(reason = undefined) {
    signalAbort(this.#signal, reason);
  }
}
