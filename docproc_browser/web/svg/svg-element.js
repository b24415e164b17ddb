// https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement
import { Element } from "../dom/element.js";
import { NAME, PARENT } from "../dom/fields.js";
import { load } from "../host.js";
import { GLOBAL_EVENTS, defineEventHandlers } from "../html/event-handlers.js";
import { illegalConstructor } from "../webidl/interfaces.js";

/** @element svg:other */
export class SVGElement extends Element {
  constructor() {
    throw illegalConstructor();
  }
  get className() {
    return load("svg/animated.js").animatedString(this, "class");
  }
  get ownerSVGElement() {
    let node = this[PARENT];
    while (node !== null && node[NAME] !== "svg") node = node[PARENT];
    return node;
  }
  get viewportElement() {
    return this.ownerSVGElement;
  }
}
defineEventHandlers(SVGElement, GLOBAL_EVENTS);
