// https://html.spec.whatwg.org/multipage/obsolete.html#requirements-for-implementations
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element font */
export class HTMLFontElement extends HTMLElement {}

/** @element dir */
export class HTMLDirectoryElement extends HTMLElement {}

/** @element marquee */
export class HTMLMarqueeElement extends HTMLElement {
  start() {}
  stop() {}
}

reflect(HTMLFontElement, { strings: "color face size" });
reflect(HTMLDirectoryElement, { booleans: "compact" });
reflect(HTMLMarqueeElement, { strings: "behavior bgColor direction height width", booleans: "trueSpeed" });
reflectIntegers(HTMLMarqueeElement, { hspace: 0, vspace: 0, loop: -1, scrollAmount: 6, scrollDelay: 85 });
