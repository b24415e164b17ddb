// https://drafts.csswg.org/cssom-view/#the-visualviewport-interface
import { EventTarget } from "../dom/event-target.js";
import { realm } from "../host.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { defineFixedValues, illegalConstructor } from "../webidl/interfaces.js";
import { construct } from "../webidl/intrinsics.js";
import { VIEWPORT_HEIGHT, VIEWPORT_WIDTH, scrollPositionOf } from "./viewport.js";

/** @global */
export class VisualViewport extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get pageLeft() {
    return scrollPositionOf(realm.document).left;
  }
  get pageTop() {
    return scrollPositionOf(realm.document).top;
  }
}
defineFixedValues(VisualViewport, {
  width: VIEWPORT_WIDTH,
  height: VIEWPORT_HEIGHT,
  scale: 1,
  offsetLeft: 0,
  offsetTop: 0,
});
defineEventHandlers(VisualViewport, "resize scroll scrollend");

/** @global */
export const visualViewport = construct(EventTarget, [], VisualViewport);
