// https://html.spec.whatwg.org/multipage/semantics.html#the-style-element
import { invalidateStyle, noteOwnerChanged, queueLoadEvent } from "../../css/owners.js";
import { CONNECTED, DOCUMENT, EXTRAS, ON_ATTRIBUTE, ON_CHILDREN, ON_CONNECT, ON_DISCONNECT } from "../../dom/fields.js";
import { load } from "../../host.js";
import { include } from "../../webidl/interfaces.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

/** Also the members of SVG's style element. */
export class StyleElement {
  get sheet() {
    return load("cssom/style-sheet.js").styleSheetOf(this);
  }
  get disabled() {
    return this[EXTRAS]?.sheet?.isDisabled ?? false;
  }
  set disabled(value) {
    const { sheet } = this;
    if (sheet !== null) sheet.disabled = value;
  }
  [ON_CONNECT]() {
    noteOwnerChanged(this);
    queueLoadEvent(this, () => false);
  }
  [ON_DISCONNECT]() {
    noteOwnerChanged(this);
  }
  [ON_CHILDREN]() {
    if (this[CONNECTED]) noteOwnerChanged(this);
  }
  [ON_ATTRIBUTE](name) {
    if (name === "media" || name === "type") invalidateStyle(this[DOCUMENT]);
  }
}

/** @element style */
export class HTMLStyleElement extends HTMLElement {}
include(StyleElement, HTMLStyleElement);
reflect(HTMLStyleElement, { strings: "media type" });
