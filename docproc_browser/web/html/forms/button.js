// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element
import { setAttribute } from "../../dom/attributes.js";
import { ACTIVATE, ATTRIBUTES } from "../../dom/fields.js";
import { load } from "../../host.js";
import { toLowerCase } from "../../webidl/intrinsics.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

/** @element button */
export class HTMLButtonElement extends HTMLElement {
  get type() {
    const type = toLowerCase(this[ATTRIBUTES].type ?? "");
    return type === "reset" || type === "button" ? type : "submit";
  }
  set type(value) {
    setAttribute(this, "type", `${value}`);
  }
  [ACTIVATE]() {
    load("html/forms/activation.js").activateButton(this, this.type);
  }
}
reflect(HTMLButtonElement, { strings: "name value", booleans: "disabled" });
