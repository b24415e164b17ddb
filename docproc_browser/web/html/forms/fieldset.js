// https://html.spec.whatwg.org/multipage/form-elements.html#the-fieldset-element
import { LiveElements } from "../../dom/html-collection.js";
import { PARENT, isHtmlElement } from "../../dom/fields.js";
import { load } from "../../host.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

/** @element fieldset */
export class HTMLFieldSetElement extends HTMLElement {
  get type() {
    return "fieldset";
  }
  get elements() {
    return load("html/collections.js").collectionOf(
      this,
      "elements",
      () => new LiveElements(() => load("html/forms/owner.js").listedBelow(this), false),
    );
  }
}
reflect(HTMLFieldSetElement, { strings: "name", booleans: "disabled" });

/** @element legend */
export class HTMLLegendElement extends HTMLElement {
  get form() {
    return isHtmlElement(this[PARENT], "fieldset") ? this[PARENT].form : null;
  }
}
reflect(HTMLLegendElement, { strings: "align" });
