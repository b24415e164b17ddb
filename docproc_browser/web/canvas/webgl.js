// Contexts in which everything succeeds and nothing is drawn. Without one, 3D and map libraries throw, and take the
// application around them down. https://registry.khronos.org/webgl/specs/latest/
import { STATE } from "../dom/fields.js";
import { Unconstructible, defineValue } from "../webidl/interfaces.js";
import { create, defineProperty, getOwnPropertyDescriptor, keys, wordSet } from "../webidl/intrinsics.js";
import { CONSTANTS_1, CONSTANTS_2, METHODS_1, METHODS_2 } from "./webgl-members.js";

const wordsOf = (text) => text.match(/\S+/g);
const numbers = create(null);
const names = create(null); // by number; where several share one, any serves
wordsOf(CONSTANTS_1 + CONSTANTS_2).forEach((entry) => {
  const { 0: name, 1: number } = entry.split("=");
  numbers[name] = +number;
  names[number] = name;
});

const SUCCESSES = wordSet("COMPILE_STATUS LINK_STATUS VALIDATE_STATUS");
const isSuccess = (_object, number) => names[number] in SUCCESSES || 0;

function getParameter(number) {
  const { canvas, version } = this[STATE];
  const name = names[number] ?? "";
  if (name === "VERSION") return `WebGL ${version}.0 (OpenGL ES ${version + 1}.0 Chromium)`;
  if (name === "SHADING_LANGUAGE_VERSION") return `WebGL GLSL ES ${version === 1 ? "1.0" : "3.00"}`;
  if (name === "VENDOR") return "WebKit";
  if (name === "RENDERER") return "WebKit WebGL";
  if (name === "VIEWPORT" || name === "SCISSOR_BOX") return Int32Array.of(0, 0, canvas.width, canvas.height);
  if (name === "MAX_VIEWPORT_DIMS") return Int32Array.of(8192, 8192);
  if (/^ALIASED_/.test(name)) return Float32Array.of(1, 1);
  if (/^MAX_/.test(name)) return /_(SIZE|VECTORS|COMPONENTS|LAYERS)$/.test(name) ? 8192 : 16;
  return /_BITS$/.test(name) ? 8 : null;
}

// Of the other methods, those that create give an empty handle, those that ask give null or false, and the rest nothing.
const ANSWERS = {
  __proto__: null,
  checkFramebufferStatus: () => numbers.FRAMEBUFFER_COMPLETE,
  clientWaitSync: () => numbers.ALREADY_SIGNALED,
  fenceSync: () => ({}),
  getAttachedShaders: () => [],
  getAttribLocation: () => 0,
  getContextAttributes: () => ({ alpha: true, antialias: true, depth: true, premultipliedAlpha: true, stencil: true }),
  getError: () => numbers.NO_ERROR,
  getInternalformatParameter: () => Int32Array.of(4),
  getParameter,
  getProgramInfoLog: () => "",
  getProgramParameter: isSuccess,
  getShaderInfoLog: () => "",
  getShaderParameter: isSuccess,
  getShaderPrecisionFormat: () => ({ rangeMin: 127, rangeMax: 127, precision: 23 }),
  getShaderSource: () => "",
  getSupportedExtensions: () => [],
  getSyncParameter: () => numbers.SIGNALED,
  getUniformBlockIndex: () => 0,
  getUniformLocation: () => ({}),
};

function methodFor(name) {
  if (name in ANSWERS) return ANSWERS[name];
  if (/^create/.test(name)) return () => ({});
  if (/^get/.test(name)) return () => null;
  return /^is/.test(name) ? () => false : () => {};
}

const ATTRIBUTES = {
  get canvas() {
    return this[STATE].canvas;
  },
  get drawingBufferWidth() {
    return this[STATE].canvas.width;
  },
  get drawingBufferHeight() {
    return this[STATE].canvas.height;
  },
};

function defineMembers(Interface, methods, constants) {
  const { prototype } = Interface;
  keys(ATTRIBUTES).forEach((name) => defineProperty(prototype, name, getOwnPropertyDescriptor(ATTRIBUTES, name)));
  wordsOf(methods).forEach((name) => defineValue(prototype, name, methodFor(name)));
  constants.match(/\w+(?==)/g).forEach((name) => (Interface[name] = prototype[name] = numbers[name]));
}

/** @global */
export class WebGLRenderingContext extends Unconstructible {}
defineMembers(WebGLRenderingContext, METHODS_1, CONSTANTS_1);

/** @global */
export class WebGL2RenderingContext extends Unconstructible {}
defineMembers(WebGL2RenderingContext, METHODS_1 + METHODS_2, CONSTANTS_1 + CONSTANTS_2);

export function createContext(canvas, version) {
  const context = create((version === 1 ? WebGLRenderingContext : WebGL2RenderingContext).prototype);
  context[STATE] = { __proto__: null, canvas, version };
  return context;
}
