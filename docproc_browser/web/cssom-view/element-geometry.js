// https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface
import { styleParentOf } from "../css/cascade.js";
import { computedValue, isRendered } from "../css/computed-values.js";
import { DOCUMENT, NAME, NAMESPACE, STATE, SVG_NS } from "../dom/fields.js";
import { load } from "../host.js";
import { borderWidth, contentHeight, heightOf, isInline, positionOf, widthOf } from "./boxes.js";
import { VIEWPORT_HEIGHT, VIEWPORT_WIDTH, scrollPositionOf } from "./viewport.js";

const { max, round } = Math;

export const hasBox = (element) => isRendered(element) && computedValue(element, "display") !== "contents";
const isBlock = (element) => hasBox(element) && !isInline(element);
const isViewport = (element) => element[NAME] === (element[DOCUMENT][STATE].isQuirks ? "body" : "html");

function clientWidthOf(element) {
  if (isViewport(element)) return VIEWPORT_WIDTH;
  return isBlock(element) ? round(widthOf(element) - borderWidth(element, "left") - borderWidth(element, "right")) : 0;
}

function clientHeightOf(element) {
  if (isViewport(element)) return VIEWPORT_HEIGHT;
  return isBlock(element) ? round(heightOf(element) - borderWidth(element, "top") - borderWidth(element, "bottom")) : 0;
}

export function boundingRectOf(element) {
  const { DOMRect } = load("geometry/rect.js");
  if (!hasBox(element)) return new DOMRect();
  if (element[NAMESPACE] === SVG_NS && element[NAME] !== "svg") return load("svg/measure.js").boundingBoxOf(element);
  const { left, top } = positionOf(element);
  const scrolled = scrollPositionOf(element[DOCUMENT]);
  return new DOMRect(left - scrolled.left, top - scrolled.top, widthOf(element), heightOf(element));
}

function offsetParentOf(element) {
  if (!hasBox(element) || element[NAME] === "body" || computedValue(element, "position") === "fixed") return null;
  for (let node = styleParentOf(element); node !== null; node = styleParentOf(node)) {
    const name = node[NAME];
    if (name === "body" || name === "td" || name === "th" || name === "table") return node;
    if (computedValue(node, "position") !== "static") return node;
  }
  return null;
}

function offsetOf(element, side) {
  if (!hasBox(element)) return 0;
  const parent = offsetParentOf(element);
  return round(positionOf(element)[side] - (parent === null ? 0 : positionOf(parent)[side]));
}

/** @partial Element */
export class ElementGeometry {
  get clientWidth() {
    return clientWidthOf(this);
  }
  get clientHeight() {
    return clientHeightOf(this);
  }
  get clientLeft() {
    return isBlock(this) ? borderWidth(this, "left") : 0;
  }
  get clientTop() {
    return isBlock(this) ? borderWidth(this, "top") : 0;
  }
  // Nothing overflows sideways, so that scripts do not shorten text on the strength of a guess.
  get scrollWidth() {
    return clientWidthOf(this);
  }
  get scrollHeight() {
    return isBlock(this) ? max(clientHeightOf(this), round(contentHeight(this))) : 0;
  }
  getBoundingClientRect() {
    return boundingRectOf(this);
  }
  getClientRects() {
    return load("geometry/rect.js").createRectList(hasBox(this) ? [boundingRectOf(this)] : []);
  }
  checkVisibility(options) {
    if (!hasBox(this)) return false;
    if ((options?.visibilityProperty || options?.checkVisibilityCSS) && computedValue(this, "visibility") !== "visible")
      return false;
    if (options?.opacityProperty || options?.checkOpacity)
      for (let node = this; node !== null; node = styleParentOf(node))
        if (computedValue(node, "opacity") === "0") return false;
    return true;
  }
}

/** @partial HTMLElement */
export class ElementOffsets {
  get offsetWidth() {
    return hasBox(this) ? round(widthOf(this)) : 0;
  }
  get offsetHeight() {
    return hasBox(this) ? round(heightOf(this)) : 0;
  }
  get offsetLeft() {
    return offsetOf(this, "left");
  }
  get offsetTop() {
    return offsetOf(this, "top");
  }
  get offsetParent() {
    return offsetParentOf(this);
  }
}
