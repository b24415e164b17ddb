// The elements of nearly every page. https://html.spec.whatwg.org/multipage/grouping-content.html
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

/** @element div */
export class HTMLDivElement extends HTMLElement {}

/** @element span */
export class HTMLSpanElement extends HTMLElement {}

/** @element p */
export class HTMLParagraphElement extends HTMLElement {}

/** @element h1 h2 h3 h4 h5 h6 */
export class HTMLHeadingElement extends HTMLElement {}

/** @element br */
export class HTMLBRElement extends HTMLElement {}

reflect(HTMLDivElement, { strings: "align" });
reflect(HTMLParagraphElement, { strings: "align" });
reflect(HTMLHeadingElement, { strings: "align" });
reflect(HTMLBRElement, { strings: "clear" });
