// https://svgwg.org/svg2-draft/text.html#InterfaceSVGTextContentElement
import { DOMPoint } from "../geometry/point.js";
import { DOMRect } from "../geometry/rect.js";
import { load } from "../host.js";
import { SVGGraphicsElement } from "./graphics-elements.js";
import { reflectSvg } from "./reflection.js";

const measure = (element) => load("svg/measure.js").measureText(element);

/** @global */
export class SVGTextContentElement extends SVGGraphicsElement {
  getNumberOfChars() {
    return measure(this).count;
  }
  getComputedTextLength() {
    const { count, advance } = measure(this);
    return count * advance;
  }
  getSubStringLength(start, length) {
    const { count, advance } = measure(this);
    return Math.max(0, Math.min(length, count - start)) * advance;
  }
  getExtentOfChar(index) {
    const { x, y, height } = this.getBBox();
    const { advance } = measure(this);
    return new DOMRect(x + index * advance, y, advance, height);
  }
  getStartPositionOfChar(index) {
    const { left, bottom } = this.getExtentOfChar(index);
    return new DOMPoint(left, bottom);
  }
  getEndPositionOfChar(index) {
    return this.getStartPositionOfChar(index + 1);
  }
  getRotationOfChar() {
    return 0;
  }
  getCharNumAtPosition() {
    return -1;
  }
}

/** @global */
export class SVGTextPositioningElement extends SVGTextContentElement {}
reflectSvg(SVGTextPositioningElement, { lengthLists: "x y dx dy" });

/** @element svg:text */
export class SVGTextElement extends SVGTextPositioningElement {}

/** @element svg:tspan */
export class SVGTSpanElement extends SVGTextPositioningElement {}

/** @element svg:textPath */
export class SVGTextPathElement extends SVGTextContentElement {}
reflectSvg(SVGTextPathElement, { strings: "href", lengths: "startOffset" });
