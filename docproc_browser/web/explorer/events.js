// Internet Explorer's event model.
import { dispatch, fireEvent } from "../dom/dispatch.js";
import { addListener, removeListener } from "../dom/event-target.js";
import { Event, cancelEvent } from "../dom/event.js";
import { ATTRIBUTES, DOCUMENT, LISTENERS, NAME, STATE, extrasOf } from "../dom/fields.js";
import { descendantText, findElements } from "../dom/traversal.js";
import { setHandler } from "../html/event-handlers.js";
import { window } from "../webidl/intrinsics.js";

const typeOf = (name) => `${name}`.toLowerCase().replace(/^on|\(.*/gs, "");

export class ExplorerEventTarget {
  attachEvent(name, handler) {
    const listener = addListener(this ?? window, typeOf(name), (event) => {
      if (handler(event) === false) cancelEvent(event[STATE]);
    });
    listener.attached = handler;
    return true;
  }
  detachEvent(name, handler) {
    const target = this ?? window;
    const listener = target[LISTENERS]?.[typeOf(name)]?.find((each) => each.attached === handler);
    if (listener !== undefined) removeListener(target, typeOf(name), listener);
  }
  /** Unlike a dispatched click, this one does not follow a link or tick a box. */
  fireEvent(name, members) {
    const event = new Event(typeOf(name), { bubbles: true, cancelable: true });
    for (const key of Object.keys(members ?? {})) if (!(key in event)) event[key] = members[key];
    return dispatch(this ?? window, event, false);
  }
}

/** Scripts and frames report their loading by readyState, just before their load event. */
function reportReadyState(event) {
  const { target } = event[STATE];
  if (target[ATTRIBUTES] === undefined) return;
  extrasOf(target).readyState = target[NAME] === "script" ? "loaded" : "complete";
  fireEvent(target, "readystatechange");
}

/** <script for="id" event="onclick"> is that element's handler. */
function bindScripts(document) {
  const isBound = (element) =>
    element[NAME] === "script" && "for" in element[ATTRIBUTES] && "event" in element[ATTRIBUTES];
  for (const script of findElements(document, "script", isBound)) {
    const { for: name, event, language = "", type = "" } = script[ATTRIBUTES];
    const found = name === "window" ? window : name === "document" ? document : document.all.namedItem(name);
    if (found === null || /vbs/i.test(language + type)) continue;
    for (const target of found[DOCUMENT] || found === window ? [found] : found)
      setHandler(target, typeOf(event.trim()), {
        source: descendantText(script),
        element: target[ATTRIBUTES] ? target : script,
      });
  }
}

export function watchDocument(document) {
  addListener(document, "load", reportReadyState, true);
  addListener(document, "DOMContentLoaded", () => bindScripts(document));
}
