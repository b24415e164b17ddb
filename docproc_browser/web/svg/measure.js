// https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
import { fontSizeOf, isRendered } from "../css/computed-values.js";
import { CHARACTER_WIDTH, LINE_HEIGHT } from "../cssom-view/viewport.js";
import { ATTRIBUTES, CONNECTED, NAME, NAMESPACE, PARENT, SVG_NS } from "../dom/fields.js";
import { childrenOf, descendantText } from "../dom/traversal.js";
import { DOMMatrix } from "../geometry/matrix.js";
import { boundsOf } from "../geometry/point.js";
import { DOMRect } from "../geometry/rect.js";
import { trim, wordSet } from "../webidl/intrinsics.js";
import { outlineOf } from "./outline.js";
import { lengthOf, transformOf } from "./values.js";

const CONTAINERS = wordSet("svg g a switch");
const TEXTS = wordSet("text tspan textPath");
const SHAPES = wordSet("path rect circle ellipse line polyline polygon image use foreignObject");
const ANCHOR_SHARES = { __proto__: null, middle: 0.5, end: 1 };
const ASCENT = 0.875;

export function measureText(element) {
  const size = Number.parseFloat(element[ATTRIBUTES]["font-size"]) || (element[CONNECTED] ? fontSizeOf(element) : 0);
  return { count: trim(descendantText(element)).length, size, advance: size * CHARACTER_WIDTH };
}

function textCorners(element) {
  const { count, size, advance } = measureText(element);
  const x = lengthOf(element, "x") - count * advance * (ANCHOR_SHARES[element[ATTRIBUTES]["text-anchor"]] ?? 0);
  const y = lengthOf(element, "y") - ASCENT * size;
  return count === 0
    ? []
    : [
        { x, y },
        { x: x + count * advance, y: y + LINE_HEIGHT * size },
      ];
}

/** Points whose bounds are the element's, in its own coordinates. */
function extentOf(element) {
  if (element[NAME] in TEXTS) return textCorners(element);
  if (element[NAME] in SHAPES) return outlineOf(element);
  if (!(element[NAME] in CONTAINERS)) return [];
  return childrenOf(element).flatMap((child) => {
    const points = extentOf(child);
    if (points.length === 0 || !("transform" in child[ATTRIBUTES])) return points;
    const { a, b, c, d, e, f } = transformOf(child);
    return points.map(({ x, y }) => ({ x: a * x + c * y + e, y: b * x + d * y + f }));
  });
}

export function boundingBoxOf(element) {
  return isRendered(element) ? boundsOf(extentOf(element)) : new DOMRect();
}

export function matrixToViewport(element) {
  const matrix = new DOMMatrix();
  for (let node = element; node?.[NAMESPACE] === SVG_NS; node = node[PARENT])
    if ("transform" in node[ATTRIBUTES]) matrix.preMultiplySelf(transformOf(node));
  return matrix;
}
