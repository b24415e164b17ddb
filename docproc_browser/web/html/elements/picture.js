// https://html.spec.whatwg.org/multipage/embedded-content.html#the-picture-element
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element picture */
export class HTMLPictureElement extends HTMLElement {}

/** @element source */
export class HTMLSourceElement extends HTMLElement {}
reflect(HTMLSourceElement, { strings: "type srcset sizes media", urls: "src" });
reflectIntegers(HTMLSourceElement, { width: 0, height: 0 });
