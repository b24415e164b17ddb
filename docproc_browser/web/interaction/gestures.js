// Fires the events of a visitor's pointer and keyboard.
import { dispatch, hasListeners } from "../dom/dispatch.js";
import { Event } from "../dom/event.js";
import { ATTRIBUTES, LISTENERS, NAME, PARENT, STATE } from "../dom/fields.js";
import { setAttribute } from "../dom/attributes.js";
import { agent, load, realm } from "../host.js";
import { defineProperty, exec, getPrototypeOf, split, window, wordSet } from "../webidl/intrinsics.js";
import { noteInterestInTarget } from "./listeners.js";

const NOT_BUBBLING = wordSet("pointerenter mouseenter pointerleave mouseleave focus blur scroll toggle");
const FAMILY = /^(?:(pointer|click|contextmenu)|(mouse|dblclick)|(key)|(focus|blur))/;
const ENTER = 13;

function createEvent(type) {
  const bubbles = !(type in NOT_BUBBLING);
  const init = { __proto__: null, bubbles, cancelable: bubbles, composed: true, view: window };
  const { 1: isPointer, 2: isMouse, 3: isKey, 4: isFocus } = exec(FAMILY, type) ?? [];
  if (isPointer || isMouse) {
    const { PointerEvent, MouseEvent } = load("ui-events/mouse-event.js");
    init.button = type === "contextmenu" ? 2 : 0;
    init.buttons = type === "pointerdown" || type === "mousedown" ? 1 : 0;
    init.detail = type === "dblclick" ? 2 : 1;
    init.pointerType = "mouse";
    init.isPrimary = true;
    return new (isPointer ? PointerEvent : MouseEvent)(type, init);
  }
  if (isKey) {
    init.key = init.code = "Enter";
    init.keyCode = ENTER;
    init.charCode = type === "keypress" ? ENTER : 0;
    return new (load("ui-events/keyboard-event.js").KeyboardEvent)(type, init);
  }
  return new (isFocus ? load("ui-events/ui-event.js").FocusEvent : Event)(type, init);
}

const REVEALING_TARGET = ["target", "srcElement", "toElement", "composedPath"];

function watchForInterestInTarget(event) {
  const state = event[STATE];
  for (let i = 0; i < REVEALING_TARGET.length; i++) {
    const name = REVEALING_TARGET[i];
    const get = () => {
      if (state.currentTarget !== null) noteInterestInTarget(state.currentTarget, state.type);
      return Reflect.get(getPrototypeOf(event), name, event);
    };
    defineProperty(event, name, { __proto__: null, get, enumerable: true, configurable: true });
  }
  return event;
}

/** False only if the event would do nothing. A click has a default action, and slots lead events elsewhere. */
function mayBeHeard(element, type) {
  if (type === "click" || agent.shadows !== null || hasListeners(window, type)) return true;
  const attribute = `on${type}`;
  for (let node = element; node !== null; node = node[PARENT])
    if (node[LISTENERS]?.[type] !== undefined || node[ATTRIBUTES]?.[attribute] !== undefined) return true;
  return false;
}

/** `collect` runs after each event, since the next may undo its work. Returns false if a listener cancelled one. */
export function fireEvents(element, types, collect) {
  const list = split(types, " ");
  let proceeds = true;
  for (let i = 0; i < list.length; i++) {
    if (!mayBeHeard(element, list[i])) continue;
    if (!dispatch(element, watchForInterestInTarget(createEvent(list[i])))) proceeds = false;
    collect();
  }
  return proceeds;
}

export function performGesture(element, gesture, types, collect) {
  const name = element[NAME];
  if (gesture === "submit" && name === "form") {
    load("interaction/forms.js").submit(element, collect);
  } else if (gesture === "toggle" && name === "details") {
    setAttribute(element, "open", "open" in element[ATTRIBUTES] ? null : "");
  } else if (gesture === "scroll" && name === "body") {
    dispatch(realm.document, new Event("scroll", { bubbles: true }));
  } else {
    if (gesture === "click" && (name === "button" || name === "input"))
      load("interaction/forms.js").fillFieldsFor(element, collect);
    fireEvents(element, types, collect);
  }
}
