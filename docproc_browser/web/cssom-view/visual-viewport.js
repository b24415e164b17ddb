// https://drafts.csswg.org/cssom-view/#the-visualviewport-interface
import { EventTarget } from "../dom/event-target.js";
import { realm } from "../host.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { illegalConstructor } from "../webidl/interfaces.js";
import { construct } from "../webidl/intrinsics.js";
import { VIEWPORT_HEIGHT, VIEWPORT_WIDTH, scrollPositionOf } from "./viewport.js";

/** @global */
export class VisualViewport extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get width() {
    return VIEWPORT_WIDTH;
  }
  get height() {
    return VIEWPORT_HEIGHT;
  }
  get scale() {
    return 1;
  }
  get offsetLeft() {
    return 0;
  }
  get offsetTop() {
    return 0;
  }
  get pageLeft() {
    return scrollPositionOf(realm.document).left;
  }
  get pageTop() {
    return scrollPositionOf(realm.document).top;
  }
}
defineEventHandlers(VisualViewport, "resize scroll scrollend");

/** @global */
export const visualViewport = construct(EventTarget, [], VisualViewport);
