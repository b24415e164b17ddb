// https://html.spec.whatwg.org/multipage/image-maps.html
import { ACTIVATE } from "../../dom/fields.js";
import { descendantsNamed } from "../collections.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";
import { activateHyperlink } from "./anchor.js";

/** @element map */
export class HTMLMapElement extends HTMLElement {
  get areas() {
    return descendantsNamed(this, "area");
  }
}
reflect(HTMLMapElement, { strings: "name" });

/** @element area */
export class HTMLAreaElement extends HTMLElement {}
HTMLAreaElement.prototype[ACTIVATE] = activateHyperlink;
reflect(HTMLAreaElement, {
  strings: "alt coords shape target download ping rel referrerPolicy",
  booleans: "noHref",
  urls: "href",
});
