// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-pagetransitionevent-interface
import { dispatch } from "../dom/dispatch.js";
import { Event, defineEventFields } from "../dom/event.js";
import { window } from "../webidl/intrinsics.js";

/** @global */
export class PageTransitionEvent extends Event {}
defineEventFields(PageTransitionEvent, { persisted: false });

export function firePageShow(document) {
  dispatch(window, new PageTransitionEvent("pageshow", { bubbles: true, cancelable: true }), true, document);
}
