// The screen never changes, so no list ever fires. https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
import { EventTarget } from "../dom/event-target.js";
import { Event, defineEventFields } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { host } from "../host.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { illegalConstructor } from "../webidl/interfaces.js";
import { construct, trim } from "../webidl/intrinsics.js";

/** @global */
export class MediaQueryList extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get media() {
    return trim(this[STATE]).replace(/:\s*/g, ": ");
  }
  get matches() {
    return host("sheets.media_matches", this[STATE]);
  }
  addListener(callback) {
    this.addEventListener("change", callback);
  }
  removeListener(callback) {
    this.removeEventListener("change", callback);
  }
}
defineEventHandlers(MediaQueryList, "change");

/** @global */
export class MediaQueryListEvent extends Event {}
defineEventFields(MediaQueryListEvent, { media: "", matches: false });

/** @global */
export function matchMedia(query) {
  const list = construct(EventTarget, [], MediaQueryList);
  list[STATE] = `${query}`;
  return list;
}
