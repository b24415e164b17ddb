// The SVG elements that act as their HTML namesakes do.
import { ACTIVATE, ATTRIBUTES, ON_CHILDREN, ON_CONNECT } from "../dom/fields.js";
import { load } from "../host.js";
import { startUnlessParsed } from "../html/elements/script.js";
import { StyleElement } from "../html/elements/style.js";
import { reflect } from "../html/reflection.js";
import { include } from "../webidl/interfaces.js";
import { SVGGraphicsElement } from "./graphics-elements.js";
import { reflectSvg } from "./reflection.js";
import { SVGElement } from "./svg-element.js";

/** @element svg:a */
export class SVGAElement extends SVGGraphicsElement {
  [ACTIVATE]() {
    const href = this[ATTRIBUTES].href ?? this[ATTRIBUTES]["xlink:href"];
    if (href !== undefined) load("html/hyperlinks.js").followHyperlink(this, href);
  }
}
reflectSvg(SVGAElement, { strings: "href target" });

/** @element svg:script */
export class SVGScriptElement extends SVGElement {
  [ON_CONNECT]() {
    startUnlessParsed(this);
  }
  [ON_CHILDREN]() {
    startUnlessParsed(this);
  }
}
reflect(SVGScriptElement, { strings: "type" });
reflectSvg(SVGScriptElement, { strings: "href" });

/** @element svg:style */
export class SVGStyleElement extends SVGElement {}
include(StyleElement, SVGStyleElement);
reflect(SVGStyleElement, { strings: "media type title" });
