// Less common elements that only reflect attributes. https://html.spec.whatwg.org/multipage/text-level-semantics.html
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element hr */
export class HTMLHRElement extends HTMLElement {}

/** @element pre listing xmp */
export class HTMLPreElement extends HTMLElement {}

/** @element blockquote q */
export class HTMLQuoteElement extends HTMLElement {}

/** @element ins del */
export class HTMLModElement extends HTMLElement {}

/** @element time */
export class HTMLTimeElement extends HTMLElement {}

/** @element data */
export class HTMLDataElement extends HTMLElement {}

/** @element menu */
export class HTMLMenuElement extends HTMLElement {}

reflect(HTMLHRElement, { strings: "align color size width", booleans: "noShade" });
reflectIntegers(HTMLPreElement, { width: 0 });
reflect(HTMLQuoteElement, { urls: "cite" });
reflect(HTMLModElement, { strings: "dateTime", urls: "cite" });
reflect(HTMLTimeElement, { strings: "dateTime" });
reflect(HTMLDataElement, { strings: "value" });
reflect(HTMLMenuElement, { booleans: "compact" });
