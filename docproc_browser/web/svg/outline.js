// A shape as straight segments. https://svgwg.org/svg2-draft/paths.html#PathData
import { ATTRIBUTES, NAME, extrasOf } from "../dom/fields.js";
import { DOMPoint } from "../geometry/point.js";
import { lengthOf, numbersIn, parsePoints } from "./values.js";

const ARGUMENT_COUNTS = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2, a: 7 };
const CURVE_STEPS = 8;
const CIRCLE_STEPS = 32;

/** De Casteljau's algorithm. */
function pointOnCurve(controls, t) {
  const between = (point, index) => ({
    x: controls[index].x + t * (point.x - controls[index].x),
    y: controls[index].y + t * (point.y - controls[index].y),
  });
  return controls.length === 1 ? controls[0] : pointOnCurve(controls.slice(1).map(between), t);
}

/** A segment's control points and its end. An arc counts as its chord. */
function controlsOf(kind, numbers, origin, current) {
  if (kind === "h") return [{ x: origin.x + numbers[0], y: current.y }];
  if (kind === "v") return [{ x: current.x, y: origin.y + numbers[0] }];
  const controls = [];
  for (let i = kind === "a" ? 5 : 0; i < numbers.length; i += 2)
    controls.push({ x: origin.x + numbers[i], y: origin.y + numbers[i + 1] });
  return controls;
}

function pathOutline(data) {
  const points = [];
  const zero = { x: 0, y: 0 };
  let current = zero;
  let start = zero;
  for (const [, letter, text] of data.matchAll(/([mlhvcsqtaz])([^mlhvcsqtaz]*)/gi)) {
    const kind = letter.toLowerCase();
    const numbers = numbersIn(text);
    const count = ARGUMENT_COUNTS[kind];
    if (kind === "z") points.push((current = { x: start.x, y: start.y }));
    for (let i = 0; i + count <= numbers.length; i += count) {
      const controls = controlsOf(kind, numbers.slice(i, i + count), letter === kind ? current : zero, current);
      if (controls.length > 1)
        for (let step = 1; step < CURVE_STEPS; step++)
          points.push(pointOnCurve([current, ...controls], step / CURVE_STEPS));
      points.push((current = controls.at(-1)));
      if (kind === "m" && i === 0) (start = current).isJump = true;
    }
  }
  return points;
}

function ellipseOutline(x, y, radiusX, radiusY) {
  const points = [];
  for (let step = 0; step <= CIRCLE_STEPS; step++) {
    const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
    points.push({ x: x + radiusX * Math.cos(angle), y: y + radiusY * Math.sin(angle) });
  }
  return points;
}

/** Points with x and y. The pen is lifted on the way to those marked `isJump`. */
export function outlineOf(element) {
  const length = (name) => lengthOf(element, name);
  const { d = "", points } = element[ATTRIBUTES];
  switch (element[NAME]) {
    case "path": {
      const extras = extrasOf(element);
      if (extras.outlineData !== d) extras.outline = pathOutline((extras.outlineData = d));
      return extras.outline;
    }
    case "circle":
      return ellipseOutline(length("cx"), length("cy"), length("r"), length("r"));
    case "ellipse":
      return ellipseOutline(length("cx"), length("cy"), length("rx"), length("ry"));
    case "line":
      return pathOutline(`M${["x1", "y1", "x2", "y2"].map(length)}`);
    case "polyline":
      return parsePoints(points);
    case "polygon":
      return pathOutline(`M${points}z`);
    default:
      return pathOutline(`M${length("x")},${length("y")}h${length("width")}v${length("height")}H${length("x")}z`);
  }
}

function segmentLength(points, end) {
  return points[end].isJump ? 0 : Math.hypot(points[end].x - points[end - 1].x, points[end].y - points[end - 1].y);
}

export function totalLength(element) {
  const points = outlineOf(element);
  let total = 0;
  for (let i = 1; i < points.length; i++) total += segmentLength(points, i);
  return total;
}

export function pointAtLength(element, distance) {
  const points = outlineOf(element);
  for (let i = 1; i < points.length; i++) {
    const length = segmentLength(points, i);
    if (distance < length)
      return DOMPoint.fromPoint(pointOnCurve(points.slice(i - 1, i + 1), Math.max(0, distance) / length));
    distance -= length;
  }
  return DOMPoint.fromPoint(points.at(-1));
}
