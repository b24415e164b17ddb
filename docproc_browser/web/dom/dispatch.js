// https://dom.spec.whatwg.org/#dispatching-events
import { agent } from "../host.js";
import { activateAttributeHandler, runHandler } from "../html/event-handlers.js";
import { invokeCallback } from "../html/event-loop.js";
import { push } from "../webidl/intrinsics.js";
import { removeListener } from "./event-target.js";
import { Event } from "./event.js";
import {
  ACTIVATE,
  ATTRIBUTES,
  BEFORE_ACTIVATE,
  DOCUMENT_NODE,
  HOST,
  LISTENERS,
  PARENT,
  STATE,
  TYPE,
} from "./fields.js";

/** Gives the next target on an event's path, for targets that are not nodes. */
export const EVENT_PARENT = Symbol("eventParent");

/** window.event */
export let currentEvent;

export function hasListeners(target, type) {
  return target[LISTENERS]?.[type]?.length > 0;
}

export function hasAnyListener(target) {
  for (const type in target[LISTENERS]) if (hasListeners(target, type)) return true;
  return false;
}

/** Returns false if a listener cancelled it. */
export function fireEvent(target, type, bubbles = false, cancelable = false) {
  const isHeard = hasListeners(target, type) || target[ATTRIBUTES]?.[`on${type}`] !== undefined;
  if (!bubbles && !isHeard && !(type in agent.capturedTypes)) return true;
  return dispatch(target, new Event(type, { bubbles, cancelable }));
}

/** Pairs of a current target and the target as seen from there. */
function eventPath(target, state) {
  const path = [];
  let seen = target;
  for (let current = target; current;) {
    push(path, current, seen);
    const type = current[TYPE];
    if (type === undefined) current = current[EVENT_PARENT]?.();
    else if (type === DOCUMENT_NODE) current = state.type === "load" ? null : current[STATE].window;
    else if (current[HOST] === undefined) current = agent.shadows?.assignedSlotOf(current) ?? current[PARENT];
    else if (agent.shadows.rootOf(seen) !== current) current = current[HOST];
    else current = seen = state.composed ? current[HOST] : null;
  }
  return path;
}

/** `seenAs` replaces the target, for a window's load event. Returns false if a listener cancelled the event. */
export function dispatch(target, event, isTrusted = true, seenAs = null) {
  const state = event[STATE];
  const path = (state.path = eventPath(target, state));
  state.isTrusted = isTrusted;
  if (seenAs !== null) path[1] = seenAs;

  let activated = null;
  if (state.type === "click" && state.button !== undefined) {
    for (let i = 0; i < path.length && activated === null && (i === 0 || state.bubbles); i += 2) {
      if (path[i][ACTIVATE]) activated = path[i];
    }
  }
  const undo = activated?.[BEFORE_ACTIVATE]?.();

  for (let i = path.length - 2; i >= 0 && !state.stopped; i -= 2) {
    if (path[i][LISTENERS])
      invokeListeners(event, path[i], path[i + 1], i === 0 || path[i] === path[i + 1] ? 2 : 1, true);
  }
  const attribute = `on${state.type}`;
  for (let i = 0; i < path.length && !state.stopped; i += 2) {
    const current = path[i];
    const atTarget = i === 0 || current === path[i + 1];
    if (!atTarget && !state.bubbles) continue;
    if (current[ATTRIBUTES]?.[attribute] !== undefined) activateAttributeHandler(current, state.type);
    if (current[LISTENERS]) invokeListeners(event, current, path[i + 1], atTarget ? 2 : 3, false);
  }

  state.target = seenAs ?? path[path.length - 1];
  state.currentTarget = state.path = null;
  state.phase = 0;
  state.stopped = state.stoppedImmediately = false;
  if (state.canceled) undo?.();
  else activated?.[ACTIVATE](event);
  return !state.canceled;
}

function invokeListeners(event, current, target, phase, capturing) {
  const state = event[STATE];
  const listeners = current[LISTENERS][state.type];
  if (listeners === undefined) return;
  const outerEvent = currentEvent;
  state.target = target;
  state.currentTarget = current;
  state.phase = phase;
  for (let i = 0, count = listeners.length; i < count && !state.stoppedImmediately; i++) {
    const listener = listeners[i];
    if (listener.removed || listener.capture !== capturing) continue;
    if (listener.once) removeListener(current, state.type, listener);
    const { callback } = listener;
    const { canceled } = state;
    currentEvent = event;
    if (listener.isHandler) invokeCallback(runHandler, undefined, [listener, current, event]);
    else if (typeof callback === "function") invokeCallback(callback, current, [event]);
    else invokeCallback(() => callback.handleEvent(event), undefined, []);
    if (listener.passive) state.canceled = canceled;
  }
  currentEvent = outerEvent;
}
