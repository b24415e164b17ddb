// https://w3c.github.io/mathml-core/#dom-and-javascript
import { Element } from "../dom/element.js";
import { GLOBAL_EVENTS, defineEventHandlers } from "../html/event-handlers.js";
import { illegalConstructor } from "../webidl/interfaces.js";

/** @element math:other */
export class MathMLElement extends Element {
  constructor() {
    throw illegalConstructor();
  }
}
defineEventHandlers(MathMLElement, GLOBAL_EVENTS);
