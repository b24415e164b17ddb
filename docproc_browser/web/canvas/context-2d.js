// A context that keeps its state and draws nothing. https://html.spec.whatwg.org/multipage/canvas.html#2dcontext
import { CHARACTER_WIDTH } from "../cssom-view/viewport.js";
import { STATE } from "../dom/fields.js";
import { host, load } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { assign, create, defineProperty, keys } from "../webidl/intrinsics.js";
import { PATH_METHODS, defineInertMethods } from "./path.js";

const DEFAULTS = {
  direction: "ltr",
  fillStyle: "#000000",
  filter: "none",
  font: "10px sans-serif",
  fontKerning: "auto",
  globalAlpha: 1,
  globalCompositeOperation: "source-over",
  imageSmoothingEnabled: true,
  imageSmoothingQuality: "low",
  letterSpacing: "0px",
  lineCap: "butt",
  lineDashOffset: 0,
  lineJoin: "miter",
  lineWidth: 1,
  miterLimit: 10,
  shadowBlur: 0,
  shadowColor: "rgba(0, 0, 0, 0)",
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  strokeStyle: "#000000",
  textAlign: "start",
  textBaseline: "alphabetic",
  textRendering: "auto",
  wordSpacing: "0px",
};
const IDENTITY = [1, 0, 0, 1, 0, 0];
const initialState = () => ({ ...DEFAULTS, dashes: [], matrix: IDENTITY, saved: null });

/** @global */
export class CanvasGradient {}
defineInertMethods(CanvasGradient, "addColorStop");

/** @global */
export class CanvasPattern {}
defineInertMethods(CanvasPattern, "setTransform");

/** @global */
export class TextMetrics {}

function transform(context, g, h, i, j, k, l) {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = context[STATE].matrix;
  context[STATE].matrix = [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ];
}

const createImageData = (width, height) =>
  new (load("canvas/image-data.js").ImageData)(Math.abs(width), Math.abs(height));

/** @global CanvasRenderingContext2D OffscreenCanvasRenderingContext2D */
export class CanvasRenderingContext2D extends Unconstructible {
  save() {
    this[STATE] = { ...this[STATE], saved: this[STATE] };
  }
  restore() {
    this[STATE] = this[STATE].saved ?? this[STATE];
  }
  reset() {
    this[STATE] = initialState();
  }
  translate(x, y) {
    transform(this, 1, 0, 0, 1, x, y);
  }
  scale(x, y) {
    transform(this, x, 0, 0, y, 0, 0);
  }
  rotate(angle) {
    transform(this, Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  }
  transform(a, b, c, d, e, f) {
    transform(this, a, b, c, d, e, f);
  }
  setTransform(first, ...rest) {
    const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = first ?? {};
    this[STATE].matrix = rest.length > 0 ? [first, ...rest.slice(0, 5)] : [a, b, c, d, e, f];
  }
  resetTransform() {
    this[STATE].matrix = IDENTITY;
  }
  getTransform() {
    return new (load("geometry/matrix.js").DOMMatrix)(this[STATE].matrix);
  }
  setLineDash(dashes) {
    this[STATE].dashes = dashes.length % 2 === 0 ? [...dashes] : [...dashes, ...dashes];
  }
  getLineDash() {
    return [...this[STATE].dashes];
  }
  createLinearGradient() {
    return new CanvasGradient();
  }
  createRadialGradient() {
    return new CanvasGradient();
  }
  createConicGradient() {
    return new CanvasGradient();
  }
  createPattern() {
    return new CanvasPattern();
  }
  createImageData(width, height) {
    return typeof width === "object" ? createImageData(width.width, width.height) : createImageData(width, height);
  }
  getImageData(_x, _y, width, height) {
    return createImageData(width, height);
  }
  isPointInPath() {
    return false;
  }
  isPointInStroke() {
    return false;
  }
  isContextLost() {
    return false;
  }
  getContextAttributes() {
    return { alpha: true, colorSpace: "srgb", desynchronized: false, willReadFrequently: false };
  }
  measureText(text) {
    const size = host("style.size_of_font", this[STATE].font);
    const width = `${text}`.length * size * CHARACTER_WIDTH;
    return assign(new TextMetrics(), {
      width,
      actualBoundingBoxLeft: 0,
      actualBoundingBoxRight: width,
      actualBoundingBoxAscent: 0.7 * size,
      actualBoundingBoxDescent: 0.2 * size,
      fontBoundingBoxAscent: 0.9 * size,
      fontBoundingBoxDescent: 0.2 * size,
      alphabeticBaseline: 0,
    });
  }
}
defineInertMethods(
  CanvasRenderingContext2D,
  `${PATH_METHODS} beginPath clearRect clip drawFocusIfNeeded drawImage fill fillRect fillText putImageData stroke ` +
    "strokeRect strokeText",
);

/** Libraries use a context to parse colours. */
function readColor(value) {
  if (typeof value !== "string") return value;
  const color = host("style.compute", "color", value, 0, 0);
  const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(color)?.slice(1);
  return channels ? `#${channels.map((channel) => (+channel).toString(16).padStart(2, "0")).join("")}` : color;
}

for (const name of keys(DEFAULTS)) {
  const isColor = name === "fillStyle" || name === "strokeStyle" || name === "shadowColor";
  defineProperty(CanvasRenderingContext2D.prototype, name, {
    __proto__: null,
    get() {
      return isColor ? readColor(this[STATE][name]) : this[STATE][name];
    },
    set(value) {
      const isRefused = isColor && typeof value !== "object" && !host("sheets.supports", `(color:${value})`);
      if (!isRefused) this[STATE][name] = name === "font" ? `${value}` : value;
    },
    enumerable: true,
    configurable: true,
  });
}

export function createContext(canvas) {
  const context = create(CanvasRenderingContext2D.prototype);
  context[STATE] = initialState();
  return defineProperty(context, "canvas", { __proto__: null, value: canvas, configurable: true });
}
