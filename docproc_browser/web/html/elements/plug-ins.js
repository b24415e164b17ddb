// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-embed-element
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element embed */
export class HTMLEmbedElement extends HTMLElement {
  getSVGDocument() {
    return null;
  }
}
reflect(HTMLEmbedElement, { strings: "type width height align name", urls: "src" });

/** @element object */
export class HTMLObjectElement extends HTMLElement {
  get contentDocument() {
    return null;
  }
  get contentWindow() {
    return null;
  }
  getSVGDocument() {
    return null;
  }
}
reflect(HTMLObjectElement, {
  strings: "type name useMap width height align archive code standby codeType border",
  booleans: "declare",
  urls: "data codeBase",
});
reflectIntegers(HTMLObjectElement, { hspace: 0, vspace: 0 });

/** @element param */
export class HTMLParamElement extends HTMLElement {}
reflect(HTMLParamElement, { strings: "name value type valueType" });
