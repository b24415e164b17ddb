// What an element listens for, as a set of gestures.
import { ATTRIBUTES, LISTENERS } from "../dom/fields.js";
import { create, exec, join, keys, split, toLowerCase } from "../webidl/intrinsics.js";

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
export const EVERY_GESTURE = bit - 1;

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
