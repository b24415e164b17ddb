// What an element listens for, as a set of gestures.
import { hasListeners } from "../dom/dispatch.js";
import { ATTRIBUTES, EXTRAS, LISTENERS, extrasOf } from "../dom/fields.js";
import { realm } from "../host.js";
import { create, exec, join, keys, push, split, toLowerCase, window, wordSet } from "../webidl/intrinsics.js";

/** Each gesture's events, in the order in which it fires them. */
export const GESTURES = {
  __proto__: null,
  hover: "pointerover pointerenter mouseover mouseenter mousemove",
  focus: "focus focusin blur focusout",
  click: "pointerdown mousedown pointerup mouseup click",
  dblclick: "dblclick",
  contextmenu: "contextmenu",
  keys: "keydown keypress keyup",
  change: "input change",
  submit: "submit",
  toggle: "toggle",
  scroll: "scroll",
  leave: "pointerout pointerleave mouseout mouseleave",
};

/** A set of gestures is a sum of these. */
export const BITS = create(null);
export const BITS_BY_EVENT = create(null);
export const BITS_BY_ATTRIBUTE = create(null);
let bit = 1;
for (const gesture in GESTURES) {
  const types = split(GESTURES[gesture], " ");
  for (let i = 0; i < types.length; i++) BITS_BY_EVENT[types[i]] = BITS_BY_ATTRIBUTE[`on${types[i]}`] = bit;
  BITS[gesture] = bit;
  bit *= 2;
}
const ROUTED = (bit - 1) & ~(BITS.toggle | BITS.scroll);

/** The gestures that may be meant for any element below a listener. */
export const POINTING = BITS.click | BITS.hover | BITS.dblclick | BITS.contextmenu;

export const HANDLER_ATTRIBUTES = join(keys(BITS_BY_ATTRIBUTE), " ");

export function gesturesHeardBy(target) {
  const attributes = target[ATTRIBUTES];
  const listeners = target[LISTENERS];
  let gestures = 0;
  for (const name in attributes) gestures |= BITS_BY_ATTRIBUTE[name];
  if (listeners === undefined) return gestures;
  for (const type in listeners)
    if (listeners[type].length > 1 || listeners[type][0]?.callback) gestures |= BITS_BY_EVENT[type];
  return gestures;
}

export const followsFragments = () => hasListeners(window, "hashchange") || hasListeners(window, "popstate");

/** One who listens for nearly everything is routing events for others, and says nothing of what they want. */
export const isRouting = (gestures) => (gestures & ROUTED) === ROUTED;

// The window has no extras, and every event passes the document too.
const keeperOf = (target) => (target === window ? realm.document : target);

/** Those of the gestures that the target hears on behalf of what is below it, as far as is known yet. */
export function gesturesDelegatedTo(target, heard) {
  return isRouting(heard) ? BITS.click : keeperOf(target)[EXTRAS]?.delegatedGestures | 0;
}

/** The nodes that were just found to delegate. frame.js empties it. */
export const newDelegates = [];

// A document listens for these to follow a drag wherever it goes.
const DRAGGING = wordSet("mousemove mouseup pointerup");

/** A listener that never asks where an event came from does the same for every element below it. */
export function noteInterestInTarget(listening, type) {
  const keeper = keeperOf(listening);
  if (keeper === realm.document && type in DRAGGING) return;
  if (isRouting(gesturesHeardBy(listening)) || extrasOf(keeper).delegatedGestures & BITS_BY_EVENT[type]) return;
  keeper[EXTRAS].delegatedGestures |= BITS_BY_EVENT[type];
  push(newDelegates, keeper);
}

const HANDLER_NAME = /^(?:on|[$_]+)([a-z]+)$/;
const bitsByProperty = create(null);

function bitOfProperty(name) {
  const type = exec(HANDLER_NAME, toLowerCase(name))?.[1];
  return (bitsByProperty[name] = BITS_BY_EVENT[type === "doubleclick" ? "dblclick" : type] ?? 0);
}

function gesturesNamedIn(object, levels) {
  const names = keys(object);
  let gestures = 0;
  for (let i = 0; i < names.length; i++) {
    const named = bitsByProperty[names[i]] ?? bitOfProperty(names[i]);
    const value = named !== 0 || levels > 1 ? object[names[i]] : null;
    if (typeof value === "function") gestures |= named;
    else if (levels > 1 && typeof value === "object" && value !== null) gestures |= gesturesNamedIn(value, levels - 1);
  }
  return gestures;
}

/** Libraries that listen once, at the root, keep each element's handlers on it, under names like onMouseEnter. */
export function gesturesKeptOn(element) {
  try {
    return gesturesNamedIn(element, 2);
  } catch {
    return 0; // a getter of the page's
  }
}
