// https://dom.spec.whatwg.org/#interface-customevent
import { Event, defineEventFields, initializeEvent } from "./event.js";

/** @global */
export class CustomEvent extends Event {
  initCustomEvent(type, bubbles, cancelable, detail = null) {
    initializeEvent(this, type, bubbles, cancelable, { detail });
  }
}
defineEventFields(CustomEvent, { detail: null });
