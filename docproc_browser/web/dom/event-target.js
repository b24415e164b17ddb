// https://dom.spec.whatwg.org/#interface-eventtarget
import { agent, load } from "../host.js";
import { indexOf, push, toSpliced, window } from "../webidl/intrinsics.js";
import { dispatch } from "./dispatch.js";
import { ATTRIBUTES, LISTENERS, STATE } from "./fields.js";
import { notifyWatchers } from "./mutation.js";

/** @global */
export class EventTarget {
  addEventListener(type, callback, options) {
    const target = this ?? window;
    const isDictionary = typeof options === "object" && options !== null;
    const capture = !!(isDictionary ? options.capture : options);
    const once = isDictionary && !!options.once;
    const passive = isDictionary && !!options.passive; // pages detect support by whether it is read
    const signal = isDictionary ? options.signal : undefined;
    type = `${type}`;
    if (callback == null || signal?.aborted || findListener(target, type, callback, capture)) return;
    const listener = addListener(target, type, callback, capture, once, passive);
    if (agent.watchers !== null) notifyWatchers("listener", target, type);
    if ((type === "transitionend" || type === "animationend") && target[ATTRIBUTES] !== undefined)
      load("animations/awaited-ends.js").awaitEnd(target, type);
    signal?.addEventListener("abort", () => removeListener(target, type, listener));
  }
  removeEventListener(type, callback, options) {
    const capture = !!(typeof options === "object" ? options?.capture : options);
    const listener = findListener(this ?? window, `${type}`, callback, capture);
    if (listener) removeListener(this ?? window, `${type}`, listener);
  }
  dispatchEvent(event) {
    if (event?.[STATE]?.phase === undefined) throw new TypeError("The argument is not of type 'Event'");
    if (event[STATE].path !== null)
      throw new DOMException("The event is already being dispatched", "InvalidStateError");
    return dispatch(this ?? window, event, false);
  }
}

function findListener(target, type, callback, capture) {
  const listeners = target[LISTENERS]?.[type];
  if (listeners === undefined) return null;
  for (let i = 0; i < listeners.length; i++) {
    const listener = listeners[i];
    if (listener.callback === callback && listener.capture === capture && !listener.isHandler) return listener;
  }
  return null;
}

/** A target's LISTENERS holds an array for each type. */
export function addListener(target, type, callback, capture = false, once = false, passive = false) {
  const listener = { callback, capture, once, passive, removed: false, isHandler: false };
  if (capture) agent.capturedTypes[type] = true;
  const byType = (target[LISTENERS] ??= { __proto__: null });
  if (byType[type] === undefined) byType[type] = [listener];
  else push(byType[type], listener);
  return listener;
}

export function removeListener(target, type, listener) {
  if (listener.removed) return;
  listener.removed = true;
  // A copy, because a dispatch may be going through the old array.
  const listeners = target[LISTENERS][type];
  target[LISTENERS][type] = toSpliced(listeners, indexOf(listeners, listener), 1);
}
