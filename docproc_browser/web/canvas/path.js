// Nothing is drawn, so paths keep no points. https://html.spec.whatwg.org/multipage/canvas.html#path2d-objects
import { defineProperty, split } from "../webidl/intrinsics.js";

export const PATH_METHODS = "arc arcTo bezierCurveTo closePath ellipse lineTo moveTo quadraticCurveTo rect roundRect";

export function defineInertMethods(Interface, names) {
  for (const name of split(names, " "))
    defineProperty(Interface.prototype, name, { __proto__: null, value() {}, writable: true, configurable: true });
}

/** @global */
export class Path2D {}
defineInertMethods(Path2D, `${PATH_METHODS} addPath`);
