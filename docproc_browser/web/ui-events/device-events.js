// Wheels, touches and pointer capture. https://w3c.github.io/touch-events/ and https://w3c.github.io/pointerevents/
import { defineEventFields } from "../dom/event.js";
import { defineConstants } from "../webidl/interfaces.js";
import { assign } from "../webidl/intrinsics.js";
import { MouseEvent } from "./mouse-event.js";
import { MODIFIERS, UIEvent } from "./ui-event.js";

/** @global */
export class WheelEvent extends MouseEvent {}
defineEventFields(WheelEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0, wheelDelta: 0 });
defineConstants(WheelEvent, { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 });

/** @global */
export class Touch {
  constructor(init) {
    assign(this, { clientX: 0, clientY: 0, pageX: 0, pageY: 0, screenX: 0, screenY: 0, force: 0 }, init);
  }
}

/** @global */
export class TouchEvent extends UIEvent {}
defineEventFields(TouchEvent, { ...MODIFIERS, touches: [], targetTouches: [], changedTouches: [] });

/** @partial Element */
export class PointerCapture {
  setPointerCapture() {}
  releasePointerCapture() {}
  hasPointerCapture() {
    return false;
  }
}
