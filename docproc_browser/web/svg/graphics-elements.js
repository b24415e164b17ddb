// The elements of a typical icon. https://svgwg.org/svg2-draft/types.html#InterfaceSVGGraphicsElement
import { findElementById } from "../dom/traversal.js";
import { load } from "../host.js";
import { reflectSvg } from "./reflection.js";
import { SVGElement } from "./svg-element.js";

/** @global */
export class SVGGraphicsElement extends SVGElement {
  getBBox() {
    return load("svg/measure.js").boundingBoxOf(this);
  }
  getCTM() {
    return load("svg/measure.js").matrixToViewport(this);
  }
  getScreenCTM() {
    return load("svg/measure.js").matrixToViewport(this);
  }
}
reflectSvg(SVGGraphicsElement, { transforms: "transform" });

/** @element svg:svg */
export class SVGSVGElement extends SVGGraphicsElement {
  get currentScale() {
    return 1;
  }
  get currentTranslate() {
    return this.createSVGPoint();
  }
  createSVGPoint() {
    return new (load("geometry/point.js").DOMPoint)();
  }
  createSVGMatrix() {
    return new (load("geometry/matrix.js").DOMMatrix)();
  }
  createSVGRect() {
    return new (load("geometry/rect.js").DOMRect)();
  }
  createSVGLength() {
    return new (load("svg/values.js").SVGLength)();
  }
  createSVGAngle() {
    return new (load("svg/values.js").SVGAngle)();
  }
  createSVGNumber() {
    return { value: 0 };
  }
  createSVGTransform() {
    return new (load("svg/values.js").SVGTransform)();
  }
  createSVGTransformFromMatrix(matrix) {
    return new (load("svg/values.js").SVGTransform)(matrix);
  }
  getElementById(id) {
    return findElementById(this, `${id}`);
  }
  suspendRedraw() {
    return 1;
  }
  unsuspendRedraw() {}
  unsuspendRedrawAll() {}
  forceRedraw() {}
  pauseAnimations() {}
  unpauseAnimations() {}
  setCurrentTime() {}
  getCurrentTime() {
    return 0;
  }
}
reflectSvg(SVGSVGElement, { lengths: "x y width height", rects: "viewBox", ratios: "preserveAspectRatio" });

/** @element svg:g */
export class SVGGElement extends SVGGraphicsElement {}

/** @global */
export class SVGGeometryElement extends SVGGraphicsElement {
  getTotalLength() {
    return load("svg/outline.js").totalLength(this);
  }
  getPointAtLength(distance) {
    return load("svg/outline.js").pointAtLength(this, +distance);
  }
  isPointInFill() {
    return false;
  }
  isPointInStroke() {
    return false;
  }
}

/** @element svg:path */
export class SVGPathElement extends SVGGeometryElement {}
