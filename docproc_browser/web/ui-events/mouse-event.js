// https://w3c.github.io/pointerevents/#mouseevent
import { defineEventFields, initializeEvent } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { defineProperty } from "../webidl/intrinsics.js";
import { MODIFIERS, UIEvent, isModifierDown } from "./ui-event.js";

const INIT_ARGUMENTS =
  "view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget";

/** @global */
export class MouseEvent extends UIEvent {
  get fromElement() {
    const { type, target, relatedTarget } = this[STATE];
    return type === "mouseout" || type === "mouseleave" ? target : relatedTarget;
  }
  get toElement() {
    const { type, target, relatedTarget } = this[STATE];
    return type === "mouseout" || type === "mouseleave" ? relatedTarget : target;
  }
  getModifierState(key) {
    return isModifierDown(this, key);
  }
  initMouseEvent(type, bubbles, cancelable, ...values) {
    const fields = {};
    INIT_ARGUMENTS.split(" ").forEach((name, i) => (fields[name] = values[i] ?? this[STATE][name]));
    initializeEvent(this, type, bubbles, cancelable, fields);
  }
}
defineEventFields(MouseEvent, {
  ...MODIFIERS,
  screenX: 0,
  screenY: 0,
  clientX: 0,
  clientY: 0,
  movementX: 0,
  movementY: 0,
  button: 0,
  buttons: 0,
  relatedTarget: null,
});
// Without layout, every frame of reference is the viewport's.
for (const axis of ["X", "Y"]) {
  const get = function () {
    return this[STATE][`client${axis}`];
  };
  for (const name of [axis.toLowerCase(), `page${axis}`, `offset${axis}`, `layer${axis}`])
    defineProperty(MouseEvent.prototype, name, { __proto__: null, get, configurable: true });
}

/** @global */
export class PointerEvent extends MouseEvent {
  getCoalescedEvents() {
    return [];
  }
}
defineEventFields(PointerEvent, {
  pointerId: 0,
  width: 1,
  height: 1,
  pressure: 0,
  tangentialPressure: 0,
  tiltX: 0,
  tiltY: 0,
  twist: 0,
  pointerType: "",
  isPrimary: false,
});
