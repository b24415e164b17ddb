// https://w3c.github.io/uievents/#events-keyboardevents and the events of text input
import { defineEventFields, initializeEvent } from "../dom/event.js";
import { defineConstants } from "../webidl/interfaces.js";
import { MODIFIERS, UIEvent, isModifierDown } from "./ui-event.js";

/** @global */
export class KeyboardEvent extends UIEvent {
  getModifierState(key) {
    return isModifierDown(this, key);
  }
  initKeyboardEvent(type, bubbles, cancelable, view = null, key = "", location = 0, ctrl, alt, shift, meta) {
    const modifiers = { ctrlKey: !!ctrl, altKey: !!alt, shiftKey: !!shift, metaKey: !!meta };
    initializeEvent(this, type, bubbles, cancelable, { view, key, location, ...modifiers });
  }
}
defineEventFields(KeyboardEvent, {
  ...MODIFIERS,
  key: "",
  code: "",
  location: 0,
  repeat: false,
  isComposing: false,
  charCode: 0,
  keyCode: 0,
});
defineConstants(KeyboardEvent, {
  DOM_KEY_LOCATION_STANDARD: 0,
  DOM_KEY_LOCATION_LEFT: 1,
  DOM_KEY_LOCATION_RIGHT: 2,
  DOM_KEY_LOCATION_NUMPAD: 3,
});

/** @global */
export class InputEvent extends UIEvent {
  getTargetRanges() {
    return [];
  }
}
defineEventFields(InputEvent, { data: null, inputType: "", isComposing: false, dataTransfer: null });
