// onclick and its kind. https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
import { addListener } from "../dom/event-target.js";
import { cancelEvent } from "../dom/event.js";
import { ATTRIBUTES, DOCUMENT, LISTENERS, NAME, STATE } from "../dom/fields.js";
import { notifyWatchers } from "../dom/mutation.js";
import { agent, load } from "../host.js";
import { call, defineProperty, includes, slice, split } from "../webidl/intrinsics.js";

export const GLOBAL_EVENTS =
  "abort animationend animationiteration animationstart auxclick beforeinput beforetoggle blur cancel canplay " +
  "canplaythrough change click close contextmenu copy cut dblclick drag dragend dragenter dragleave dragover " +
  "dragstart drop durationchange emptied ended error focus input invalid keydown keypress keyup load loadeddata " +
  "loadedmetadata loadstart mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel paste " +
  "pause play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover " +
  "pointerup progress ratechange reset resize scroll scrollend seeked seeking select selectionchange selectstart " +
  "slotchange stalled submit suspend timeupdate toggle transitionend volumechange waiting wheel " +
  "animationcancel beforematch cuechange formdata fullscreenchange fullscreenerror gotpointercapture " +
  "lostpointercapture search securitypolicyviolation transitioncancel transitionrun transitionstart";

const WINDOW_EVENTS =
  " afterprint beforeprint beforeunload blur error focus hashchange languagechange load message messageerror offline " +
  "online pagehide pageshow popstate rejectionhandled resize scroll storage unhandledrejection unload ";

export function isWindowEvent(type) {
  return includes(WINDOW_EVENTS, ` ${type} `);
}

/** A body's handlers for the window's events are the window's. */
function handlerTarget(target, type) {
  const name = target[NAME];
  return ((name === "body" || name === "frameset") && isWindowEvent(type) && target[DOCUMENT][STATE].window) || target;
}

function findHandler(target, type) {
  const listeners = target[LISTENERS]?.[type] ?? [];
  for (let i = 0; i < listeners.length; i++) if (listeners[i].isHandler) return listeners[i];
  return null;
}

/** The value is a function, null, or the { source, element } of an attribute that is not compiled yet. */
export function setHandler(target, type, value) {
  target = handlerTarget(target, type);
  const listener = findHandler(target, type) ?? addListener(target, type, null);
  listener.isHandler = true;
  listener.callback = value;
}

export function setAttributeHandler(element, name, source) {
  setHandler(element, slice(name, 2), source === null ? null : { source, element });
}

/** The parser's attributes become handlers only when something needs them. */
export function activateAttributeHandler(element, type) {
  if (findHandler(handlerTarget(element, type), type) !== null) return;
  setAttributeHandler(element, `on${type}`, element[ATTRIBUTES][`on${type}`]);
  // It has been there since parsing, so it comes before the listeners that scripts added.
  const listeners = element[LISTENERS]?.[type];
  if (listeners?.length > 1) element[LISTENERS][type] = [listeners.at(-1), ...listeners.slice(0, -1)];
}

function compiledHandler(listener, type) {
  const value = listener.callback;
  if (value === null || typeof value === "function") return value;
  listener.callback = null;
  return (listener.callback = load("html/inline-handlers.js").compileHandler(value.source, value.element, type));
}

export function runHandler(listener, target, event) {
  const state = event[STATE];
  const handler = compiledHandler(listener, state.type);
  if (handler === null) return;
  if (state.type === "error" && state.lineno !== undefined && target.self === target) {
    const { message, filename, lineno, colno, error } = state;
    if (call(handler, target, message, filename, lineno, colno, error) === true) cancelEvent(state);
  } else if (call(handler, target, event) === false) {
    cancelEvent(state);
  }
}

export function handlerDescriptor(type) {
  return {
    __proto__: null,
    get() {
      if (this[ATTRIBUTES]?.[`on${type}`] !== undefined) activateAttributeHandler(this, type);
      const listener = findHandler(handlerTarget(this, type), type);
      return listener && compiledHandler(listener, type);
    },
    set(value) {
      setHandler(this, type, typeof value === "function" ? value : null);
      if (agent.watchers !== null) notifyWatchers("listener", this, type);
    },
    enumerable: true,
    configurable: true,
  };
}

/** Gives an interface an on... attribute for each of the space-separated event types. */
export function defineEventHandlers(Interface, types) {
  const list = split(types, " ");
  for (let i = 0; i < list.length; i++) defineProperty(Interface.prototype, `on${list[i]}`, handlerDescriptor(list[i]));
}
