// https://html.spec.whatwg.org/multipage/text-level-semantics.html#the-a-element
import { ACTIVATE, ATTRIBUTES } from "../../dom/fields.js";
import { descendantText } from "../../dom/traversal.js";
import { load } from "../../host.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

export function activateHyperlink() {
  if ("href" in this[ATTRIBUTES]) load("html/hyperlinks.js").followHyperlink(this, this[ATTRIBUTES].href);
}

/** @element a */
export class HTMLAnchorElement extends HTMLElement {
  get text() {
    return descendantText(this);
  }
  set text(value) {
    this.textContent = value;
  }
}
HTMLAnchorElement.prototype[ACTIVATE] = activateHyperlink;
reflect(HTMLAnchorElement, {
  strings: "target download ping rel hreflang type referrerPolicy name rev charset coords shape",
  urls: "href",
});
