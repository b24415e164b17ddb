// https://html.spec.whatwg.org/multipage/tables.html
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element table */
export class HTMLTableElement extends HTMLElement {}

/** @element caption */
export class HTMLTableCaptionElement extends HTMLElement {}

/** @element col colgroup */
export class HTMLTableColElement extends HTMLElement {}

/** @element thead tbody tfoot */
export class HTMLTableSectionElement extends HTMLElement {}

/** @element tr */
export class HTMLTableRowElement extends HTMLElement {}

/** @element td th */
export class HTMLTableCellElement extends HTMLElement {}

const ALIGNMENT = "align vAlign ch=char chOff=charoff";
reflect(HTMLTableElement, { strings: "align border frame rules summary width bgColor cellPadding cellSpacing" });
reflect(HTMLTableCaptionElement, { strings: "align" });
reflect(HTMLTableColElement, { strings: `${ALIGNMENT} width` });
reflectIntegers(HTMLTableColElement, { span: 1 }, 1);
reflect(HTMLTableSectionElement, { strings: ALIGNMENT });
reflect(HTMLTableRowElement, { strings: `${ALIGNMENT} bgColor` });
reflect(HTMLTableCellElement, {
  strings: `${ALIGNMENT} headers abbr axis scope height width bgColor`,
  booleans: "noWrap",
});
reflectIntegers(HTMLTableCellElement, { colSpan: 1 }, 1);
reflectIntegers(HTMLTableCellElement, { rowSpan: 1 });
