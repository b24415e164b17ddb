// https://dom.spec.whatwg.org/#interface-event
import { loop } from "../host.js";
import { defineConstants } from "../webidl/interfaces.js";
import { assign, defineProperty, push } from "../webidl/intrinsics.js";
import { STATE } from "./fields.js";

const EVENT_DEFAULTS = Symbol("defaults");

/** @global */
export class Event {
  constructor(type, init) {
    if (arguments.length === 0) throw new TypeError("Failed to construct 'Event': 1 argument required");
    const state = (this[STATE] = {
      __proto__: null,
      type: `${type}`,
      bubbles: !!init?.bubbles,
      cancelable: !!init?.cancelable,
      composed: !!init?.composed,
      target: null,
      currentTarget: null,
      phase: 0,
      path: null, // while it is dispatched
      isTrusted: false,
      canceled: false,
      stopped: false,
      stoppedImmediately: false,
      timeStamp: loop.now,
    });
    const defaults = this[EVENT_DEFAULTS];
    for (const name in defaults) {
      const value = init?.[name];
      state[name] = value === undefined ? defaults[name] : convertLike(defaults[name], value);
    }
  }
  get type() {
    return this[STATE].type;
  }
  get target() {
    return this[STATE].target;
  }
  get srcElement() {
    return this[STATE].target;
  }
  get currentTarget() {
    return this[STATE].currentTarget;
  }
  get eventPhase() {
    return this[STATE].phase;
  }
  get bubbles() {
    return this[STATE].bubbles;
  }
  get cancelable() {
    return this[STATE].cancelable;
  }
  get composed() {
    return this[STATE].composed;
  }
  get defaultPrevented() {
    return this[STATE].canceled;
  }
  get isTrusted() {
    return this[STATE].isTrusted;
  }
  get timeStamp() {
    return this[STATE].timeStamp;
  }
  get returnValue() {
    return !this[STATE].canceled;
  }
  set returnValue(value) {
    if (!value) cancelEvent(this[STATE]);
  }
  get cancelBubble() {
    return this[STATE].stopped;
  }
  set cancelBubble(value) {
    if (value) this[STATE].stopped = true;
  }
  composedPath() {
    const targets = [];
    const path = this[STATE].path ?? targets;
    for (let i = 0; i < path.length; i += 2) push(targets, path[i]);
    return targets;
  }
  preventDefault() {
    cancelEvent(this[STATE]);
  }
  stopPropagation() {
    this[STATE].stopped = true;
  }
  stopImmediatePropagation() {
    this[STATE].stopped = this[STATE].stoppedImmediately = true;
  }
  initEvent(type, bubbles, cancelable) {
    initializeEvent(this, type, bubbles, cancelable);
  }
}
defineConstants(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });

function convertLike(example, value) {
  const type = typeof example;
  return type === "string" ? `${value}` : type === "number" ? +value : type === "boolean" ? !!value : value;
}

export function cancelEvent(state) {
  if (state.cancelable) state.canceled = true;
}

/** The steps of initEvent and its relatives. `fields` are those of defineEventFields. */
export function initializeEvent(event, type, bubbles, cancelable, fields) {
  const state = event[STATE];
  if (state.path !== null) return;
  assign(state, fields, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable, target: null });
  state.canceled = state.stopped = state.stoppedImmediately = false;
}

/** Gives an event interface read-only attributes, set from the constructor's dictionary. They live in STATE. */
export function defineEventFields(Interface, defaults) {
  const { prototype } = Interface;
  const own = assign({ __proto__: null }, defaults);
  prototype[EVENT_DEFAULTS] = assign({ __proto__: null }, prototype[EVENT_DEFAULTS], own);
  for (const name in own) {
    const get = function () {
      return this[STATE][name];
    };
    defineProperty(prototype, name, { __proto__: null, get, enumerable: true, configurable: true });
  }
}
