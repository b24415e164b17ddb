// Lengths, transforms and lists. https://svgwg.org/svg2-draft/types.html#DOMInterfacesForBasicDataTypes
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, CONNECTED, NAME, STATE } from "../dom/fields.js";
import { DOMMatrix } from "../geometry/matrix.js";
import { DOMPoint } from "../geometry/point.js";
import { DOMRect } from "../geometry/rect.js";
import { host, load } from "../host.js";
import { defineConstants } from "../webidl/interfaces.js";
import {
  SVGAnimatedLength,
  SVGAnimatedLengthList,
  SVGAnimatedPreserveAspectRatio,
  SVGAnimatedRect,
  SVGAnimatedTransformList,
  animated,
} from "./animated.js";
import { List, listOf } from "./lists.js";

export const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi;
export const numbersIn = (text = "") => (text.match(NUMBER) ?? []).map(Number);

const UNITS = [null, "", "%", "em", "ex", "px", "cm", "mm", "in", "pt", "pc"]; // by unitType

/** What a percentage in an attribute is of. */
function viewportSize(element, name) {
  const axis = /y|height/.test(name) ? "height" : "width";
  const outer = element.ownerSVGElement;
  if (outer) return outer.viewBox.baseVal[axis] || lengthOf(outer, axis);
  return element[CONNECTED] ? load("cssom-view/element-geometry.js").boundingRectOf(element)[axis] : 0;
}

function textOfLength(element, name) {
  return element[ATTRIBUTES][name] ?? (element[NAME] === "svg" && name.length > 1 ? "100%" : "0");
}

function toPixels(text, element, name) {
  if (+text === +text) return +text;
  const whole = element && text.includes("%") ? viewportSize(element, name) : 0;
  return host("style.to_pixels", text.trim(), 16, whole) ?? (Number.parseFloat(text) || 0);
}

export const lengthOf = (element, name) => toPixels(textOfLength(element, name), element, name);

/** Drawing libraries tell by it whether there is SVG. @global */
export class SVGAngle {
  value = 0;
  unitType = 1;
}

/** @global */
export class SVGLength {
  #element;
  #name;
  #text = "0";
  constructor(element, name) {
    this.#element = element;
    this.#name = name;
  }
  get valueAsString() {
    return this.#element ? textOfLength(this.#element, this.#name) : this.#text;
  }
  set valueAsString(text) {
    if (this.#element) setAttribute(this.#element, this.#name, `${text}`);
    else this.#text = `${text}`;
  }
  get unitType() {
    return Math.max(0, UNITS.indexOf(this.valueAsString.replace(NUMBER, "").trim()));
  }
  get value() {
    return toPixels(this.valueAsString, this.#element, this.#name);
  }
  set value(pixels) {
    this.valueAsString = +pixels;
  }
  get valueInSpecifiedUnits() {
    return Number.parseFloat(this.valueAsString) || 0;
  }
  set valueInSpecifiedUnits(number) {
    this.newValueSpecifiedUnits(this.unitType, number);
  }
  newValueSpecifiedUnits(type, number) {
    this.valueAsString = `${+number}${UNITS[type] ?? ""}`;
  }
  convertToSpecifiedUnits(type) {
    this.newValueSpecifiedUnits(type, this.value / toPixels(`1${UNITS[type]}`, this.#element, this.#name));
  }
}

function defineNumberedConstants(Interface, prefix, names) {
  defineConstants(Interface, Object.fromEntries(names.split(" ").map((name, number) => [prefix + name, number])));
}
defineNumberedConstants(SVGLength, "SVG_LENGTHTYPE_", "UNKNOWN NUMBER PERCENTAGE EMS EXS PX CM MM IN PT PC");

const TRANSFORMS = [null, "matrix", "translate", "scale", "rotate", "skewX", "skewY"]; // by type

function setTransform(transform, name, numbers) {
  const [x = 0, y, z = 0] = numbers;
  const matrix = new DOMMatrix(name === "matrix" && numbers.length === 6 ? numbers : undefined);
  if (name === "rotate")
    matrix
      .translateSelf(y, z)
      .rotateSelf(x)
      .translateSelf(-(y ?? 0), -z);
  else if (name !== "matrix") matrix[`${name}Self`](x, y);
  transform[STATE] = { name, numbers, matrix, onChange: transform[STATE]?.onChange };
  transform[STATE].onChange?.();
  return transform;
}

/** @global */
export class SVGTransform {
  constructor(matrix = new DOMMatrix()) {
    this.setMatrix(matrix);
  }
  get type() {
    return TRANSFORMS.indexOf(this[STATE].name);
  }
  get matrix() {
    return this[STATE].matrix;
  }
  get angle() {
    return this.type > 3 ? this[STATE].numbers[0] : 0;
  }
  setMatrix({ a, b, c, d, e, f }) {
    setTransform(this, "matrix", [a, b, c, d, e, f]);
  }
  setTranslate(x, y) {
    setTransform(this, "translate", [x, y]);
  }
  setScale(x, y) {
    setTransform(this, "scale", [x, y]);
  }
  setRotate(angle, x, y) {
    setTransform(this, "rotate", [angle, x, y]);
  }
  setSkewX(angle) {
    setTransform(this, "skewX", [angle]);
  }
  setSkewY(angle) {
    setTransform(this, "skewY", [angle]);
  }
}
defineNumberedConstants(SVGTransform, "SVG_TRANSFORM_", "UNKNOWN MATRIX TRANSLATE SCALE ROTATE SKEWX SKEWY");

/** @global */
export class SVGPointList extends List {}

/** @global */
export class SVGLengthList extends List {}

/** @global */
export class SVGTransformList extends List {
  createSVGTransformFromMatrix(matrix) {
    return new SVGTransform(matrix);
  }
  consolidate() {
    return this.length === 0 ? null : this.initialize(new SVGTransform(productOf(this[STATE].items())));
  }
}

const productOf = (transforms) => transforms.reduce((product, { matrix }) => product.multiply(matrix), new DOMMatrix());

function parseTransforms(text = "") {
  const calls = [...text.matchAll(/(matrix|translate|scale|rotate|skewX|skewY)\s*\(([^()]*)\)/g)];
  return calls.map(([, name, inside]) => setTransform(new SVGTransform(), name, numbersIn(inside)));
}

export const transformOf = (element) => productOf(parseTransforms(element[ATTRIBUTES].transform));

export function parsePoints(text) {
  const numbers = numbersIn(text);
  return numbers.flatMap((y, index) => (index % 2 === 1 ? [new DOMPoint(numbers[index - 1], y)] : []));
}

const ALIGNMENTS = "UNKNOWN NONE XMINYMIN XMIDYMIN XMAXYMIN XMINYMID XMIDYMID XMAXYMID XMINYMAX XMIDYMAX XMAXYMAX";

/** @global */
export class SVGPreserveAspectRatio {
  constructor(text = "xMidYMid") {
    this.align = Math.max(0, ALIGNMENTS.split(" ").indexOf(text.trim().split(" ")[0].toUpperCase()));
    this.meetOrSlice = text.includes("slice") ? 2 : 1;
  }
}
defineNumberedConstants(SVGPreserveAspectRatio, "SVG_PRESERVEASPECTRATIO_", ALIGNMENTS);
defineNumberedConstants(SVGPreserveAspectRatio, "SVG_MEETORSLICE_", "UNKNOWN MEET SLICE");

/** How each kind of attribute is read: (element, name) => the property's value. */
export const READERS = {
  lengths: (element, name) => animated(element, name, SVGAnimatedLength, () => new SVGLength(element, name)),
  lengthLists(element, name) {
    const parse = (text) =>
      (text.match(/[^\s,]+/g) ?? []).map((valueAsString) => Object.assign(new SVGLength(), { valueAsString }));
    const read = () => listOf(element, name, SVGLengthList, parse, (length) => length.valueAsString);
    return animated(element, name, SVGAnimatedLengthList, read);
  },
  transforms(element, name) {
    const serialize = ({ [STATE]: state }) => `${state.name}(${state.numbers.join(" ")})`;
    const read = () => listOf(element, name, SVGTransformList, parseTransforms, serialize);
    return animated(element, name, SVGAnimatedTransformList, read);
  },
  points: (element) => listOf(element, "points", SVGPointList, parsePoints, ({ x, y }) => `${x} ${y}`),
  rects: (element, name) =>
    animated(element, name, SVGAnimatedRect, () => new DOMRect(...numbersIn(element[ATTRIBUTES][name]))),
  ratios: (element, name) =>
    animated(
      element,
      name,
      SVGAnimatedPreserveAspectRatio,
      () => new SVGPreserveAspectRatio(element[ATTRIBUTES][name]),
    ),
};
