// Popovers, and the events that they share with details and dialogs. https://html.spec.whatwg.org/multipage/popover.html
import { dispatch } from "../dom/dispatch.js";
import { Event, defineEventFields } from "../dom/event.js";
import { ATTRIBUTES, CONNECTED, EXTRAS, extrasOf } from "../dom/fields.js";
import { agent } from "../host.js";
import { queueTask } from "./event-loop.js";
import { parseKeyword } from "./reflected-types.js";
import { reflectWith } from "./reflection.js";

/** @global */
export class ToggleEvent extends Event {}
defineEventFields(ToggleEvent, { oldState: "", newState: "", source: null });

const stateName = (isOpen) => (isOpen ? "open" : "closed");

/** Changes that come before the event is fired merge into it. */
export function queueToggleEvent(element, opens) {
  const extras = extrasOf(element);
  if (extras.pendingToggle) {
    extras.pendingToggle.newState = stateName(opens);
    return;
  }
  const init = (extras.pendingToggle = { oldState: stateName(!opens), newState: stateName(opens) });
  queueTask(() => {
    extras.pendingToggle = null;
    dispatch(element, new ToggleEvent("toggle", init));
  });
}

/** Returns false if a listener keeps the element from opening. */
export function beginToggle(element, opens) {
  const init = { oldState: stateName(!opens), newState: stateName(opens), cancelable: opens };
  if (!dispatch(element, new ToggleEvent("beforetoggle", init))) return false;
  queueToggleEvent(element, opens);
  return true;
}

const isShowing = (element) => element[EXTRAS]?.isPopoverOpen === true;

export function setPopoverOpen(element, opens = !isShowing(element)) {
  if (!("popover" in element[ATTRIBUTES])) throw new DOMException("The element is not a popover", "NotSupportedError");
  if (opens === isShowing(element)) return opens;
  if (!element[CONNECTED]) throw new DOMException("The popover is not in a document", "InvalidStateError");
  if (beginToggle(element, opens)) extrasOf(element).isPopoverOpen = opens;
  agent.version++;
  return isShowing(element);
}

/** @partial HTMLElement: popover */
export class Popover {
  showPopover() {
    setPopoverOpen(this, true);
  }
  hidePopover() {
    setPopoverOpen(this, false);
  }
  togglePopover(options) {
    const force = typeof options === "object" ? options?.force : options;
    return setPopoverOpen(this, force === undefined ? undefined : !!force);
  }
}
reflectWith(
  Popover,
  "popover",
  (text) => parseKeyword(text === "" ? "auto" : text, "auto hint", null, "manual"),
  (value) => (value == null ? null : `${value}`),
);
