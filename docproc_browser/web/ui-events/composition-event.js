// https://w3c.github.io/uievents/#events-compositionevents
import { defineEventFields, initializeEvent } from "../dom/event.js";
import { UIEvent } from "./ui-event.js";

/** @global */
export class CompositionEvent extends UIEvent {
  initCompositionEvent(type, bubbles, cancelable, view = null, data = "") {
    initializeEvent(this, type, bubbles, cancelable, { view, data });
  }
}
defineEventFields(CompositionEvent, { data: "" });

/** @global */
export class TextEvent extends UIEvent {
  initTextEvent(type, bubbles, cancelable, view = null, data = "") {
    initializeEvent(this, type, bubbles, cancelable, { view, data });
  }
}
defineEventFields(TextEvent, { data: "" });
