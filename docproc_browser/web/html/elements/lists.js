// https://html.spec.whatwg.org/multipage/grouping-content.html#the-ol-element
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element ul */
export class HTMLUListElement extends HTMLElement {}

/** @element ol */
export class HTMLOListElement extends HTMLElement {}

/** @element li */
export class HTMLLIElement extends HTMLElement {}

/** @element dl */
export class HTMLDListElement extends HTMLElement {}

reflect(HTMLUListElement, { strings: "type", booleans: "compact" });
reflect(HTMLOListElement, { strings: "type", booleans: "compact reversed" });
reflectIntegers(HTMLOListElement, { start: 1 }, -Infinity);
reflect(HTMLLIElement, { strings: "type" });
reflectIntegers(HTMLLIElement, { value: 0 }, -Infinity);
reflect(HTMLDListElement, { booleans: "compact" });
