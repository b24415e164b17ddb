// https://w3c.github.io/uievents/#interface-uievent
import { Event, defineEventFields, initializeEvent } from "../dom/event.js";
import { STATE } from "../dom/fields.js";

export const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const MODIFIER_FIELDS = { __proto__: null, Control: "ctrlKey", Shift: "shiftKey", Alt: "altKey", Meta: "metaKey" };

export const isModifierDown = (event, key) => event[STATE][MODIFIER_FIELDS[key]] === true;

/** @global */
export class UIEvent extends Event {
  get which() {
    const { button, keyCode } = this[STATE];
    return button === undefined ? (keyCode ?? 0) : button + 1;
  }
  initUIEvent(type, bubbles, cancelable, view = null, detail = 0) {
    initializeEvent(this, type, bubbles, cancelable, { view, detail });
  }
}
defineEventFields(UIEvent, { view: null, detail: 0 });

/** @global */
export class FocusEvent extends UIEvent {}
defineEventFields(FocusEvent, { relatedTarget: null });
