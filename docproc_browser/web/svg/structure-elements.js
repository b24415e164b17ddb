// https://svgwg.org/svg2-draft/struct.html https://svgwg.org/svg2-draft/pservers.html
import { SVGGraphicsElement } from "./graphics-elements.js";
import { reflectSvg } from "./reflection.js";
import { SVGElement } from "./svg-element.js";

/** @element svg:defs */
export class SVGDefsElement extends SVGGraphicsElement {}

/** @element svg:switch */
export class SVGSwitchElement extends SVGGraphicsElement {}

/** @element svg:use */
export class SVGUseElement extends SVGGraphicsElement {}
reflectSvg(SVGUseElement, { lengths: "x y width height", strings: "href" });

/** @element svg:image */
export class SVGImageElement extends SVGGraphicsElement {}
reflectSvg(SVGImageElement, { lengths: "x y width height", strings: "href", ratios: "preserveAspectRatio" });

/** @element svg:foreignObject */
export class SVGForeignObjectElement extends SVGGraphicsElement {}
reflectSvg(SVGForeignObjectElement, { lengths: "x y width height" });

/** @element svg:symbol */
export class SVGSymbolElement extends SVGGraphicsElement {}
reflectSvg(SVGSymbolElement, { rects: "viewBox", ratios: "preserveAspectRatio" });

/** @element svg:title */
export class SVGTitleElement extends SVGElement {}

/** @element svg:desc */
export class SVGDescElement extends SVGElement {}

/** @element svg:metadata */
export class SVGMetadataElement extends SVGElement {}

/** @element svg:view */
export class SVGViewElement extends SVGElement {}
reflectSvg(SVGViewElement, { rects: "viewBox", ratios: "preserveAspectRatio" });

/** @element svg:clipPath */
export class SVGClipPathElement extends SVGElement {}
reflectSvg(SVGClipPathElement, { transforms: "transform" });

/** @element svg:mask */
export class SVGMaskElement extends SVGElement {}
reflectSvg(SVGMaskElement, { lengths: "x y width height" });

/** @element svg:filter */
export class SVGFilterElement extends SVGElement {}
reflectSvg(SVGFilterElement, { lengths: "x y width height", strings: "href" });

/** @element svg:marker */
export class SVGMarkerElement extends SVGElement {}
reflectSvg(SVGMarkerElement, {
  lengths: "refX refY markerWidth markerHeight",
  rects: "viewBox",
  ratios: "preserveAspectRatio",
});

/** @element svg:pattern */
export class SVGPatternElement extends SVGElement {}
reflectSvg(SVGPatternElement, {
  lengths: "x y width height",
  strings: "href",
  rects: "viewBox",
  ratios: "preserveAspectRatio",
  transforms: "patternTransform",
});

/** @global */
export class SVGGradientElement extends SVGElement {}
reflectSvg(SVGGradientElement, { strings: "href", transforms: "gradientTransform" });

/** @element svg:linearGradient */
export class SVGLinearGradientElement extends SVGGradientElement {}
reflectSvg(SVGLinearGradientElement, { lengths: "x1 y1 x2 y2" });

/** @element svg:radialGradient */
export class SVGRadialGradientElement extends SVGGradientElement {}
reflectSvg(SVGRadialGradientElement, { lengths: "cx cy r fx fy fr" });

/** @element svg:stop */
export class SVGStopElement extends SVGElement {}

/** @element svg:feColorMatrix */
export class SVGFEColorMatrixElement extends SVGElement {}

/** @element svg:feGaussianBlur */
export class SVGFEGaussianBlurElement extends SVGElement {}

/** @global */
export class SVGAnimationElement extends SVGElement {
  beginElement() {}
  beginElementAt() {}
  endElement() {}
  endElementAt() {}
}

/** @element svg:animate */
export class SVGAnimateElement extends SVGAnimationElement {}

/** @element svg:animateTransform */
export class SVGAnimateTransformElement extends SVGAnimationElement {}

/** @element svg:animateMotion */
export class SVGAnimateMotionElement extends SVGAnimationElement {}

/** @element svg:set */
export class SVGSetElement extends SVGAnimationElement {}
