// A canvas has one context, of the kind first asked for. https://html.spec.whatwg.org/multipage/canvas.html#dom-canvas-getcontext
import { extrasOf } from "../dom/fields.js";
import { load } from "../host.js";

const MAKERS = {
  __proto__: null,
  "2d": (canvas) => load("canvas/context-2d.js").createContext(canvas),
  webgl: (canvas) => load("canvas/webgl.js").createContext(canvas, 1),
  webgl2: (canvas) => load("canvas/webgl.js").createContext(canvas, 2),
};

export function contextOf(canvas, name) {
  const kind = name === "experimental-webgl" ? "webgl" : `${name}`;
  if (!(kind in MAKERS)) return null;
  const extras = extrasOf(canvas);
  if ((extras.contextKind ??= kind) !== kind) return null;
  return (extras.context ??= MAKERS[kind](canvas));
}
