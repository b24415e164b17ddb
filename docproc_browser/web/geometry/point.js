// https://drafts.fxtf.org/geometry/#DOMPoint
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { DOMRect, defineCoordinates } from "./rect.js";

/** @global */
export class DOMPointReadOnly {
  constructor(x = 0, y = 0, z = 0, w = 1) {
    this[STATE] = [+x, +y, +z, +w];
  }
  static fromPoint(other) {
    return new this(other?.x, other?.y, other?.z, other?.w);
  }
  matrixTransform(matrix) {
    return load("geometry/matrix.js").DOMMatrix.fromMatrix(matrix).transformPoint(this);
  }
  toJSON() {
    const { x, y, z, w } = this;
    return { x, y, z, w };
  }
}

/** @global DOMPoint SVGPoint */
export class DOMPoint extends DOMPointReadOnly {}
defineCoordinates(DOMPointReadOnly, DOMPoint, ["x", "y", "z", "w"]);

/** The smallest rectangle around some points. */
export function boundsOf(points) {
  if (points.length === 0) return new DOMRect();
  const extreme = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  const left = extreme(Math.min, "x");
  const top = extreme(Math.min, "y");
  return new DOMRect(left, top, extreme(Math.max, "x") - left, extreme(Math.max, "y") - top);
}

/** @global */
export class DOMQuad {
  constructor(p1, p2, p3, p4) {
    [this.p1, this.p2, this.p3, this.p4] = [p1, p2, p3, p4].map((point) => DOMPoint.fromPoint(point));
  }
  static fromRect(rect) {
    const { left, top, right, bottom } = DOMRect.fromRect(rect);
    return new this({ x: left, y: top }, { x: right, y: top }, { x: right, y: bottom }, { x: left, y: bottom });
  }
  static fromQuad(quad) {
    return new this(quad?.p1, quad?.p2, quad?.p3, quad?.p4);
  }
  getBounds() {
    return boundsOf([this.p1, this.p2, this.p3, this.p4]);
  }
}
