// https://svgwg.org/svg2-draft/shapes.html
import { SVGGeometryElement } from "./graphics-elements.js";
import { reflectSvg } from "./reflection.js";

/** @element svg:rect */
export class SVGRectElement extends SVGGeometryElement {}
reflectSvg(SVGRectElement, { lengths: "x y width height rx ry" });

/** @element svg:circle */
export class SVGCircleElement extends SVGGeometryElement {}
reflectSvg(SVGCircleElement, { lengths: "cx cy r" });

/** @element svg:ellipse */
export class SVGEllipseElement extends SVGGeometryElement {}
reflectSvg(SVGEllipseElement, { lengths: "cx cy rx ry" });

/** @element svg:line */
export class SVGLineElement extends SVGGeometryElement {}
reflectSvg(SVGLineElement, { lengths: "x1 y1 x2 y2" });

/** @element svg:polyline */
export class SVGPolylineElement extends SVGGeometryElement {}
reflectSvg(SVGPolylineElement, { points: "points animatedPoints" });

/** @element svg:polygon */
export class SVGPolygonElement extends SVGGeometryElement {}
reflectSvg(SVGPolygonElement, { points: "points animatedPoints" });
