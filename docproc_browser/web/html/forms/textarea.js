// https://html.spec.whatwg.org/multipage/form-elements.html#the-textarea-element
import { EXTRAS, ON_CLONE, extrasOf } from "../../dom/fields.js";
import { descendantText } from "../../dom/traversal.js";
import { assign, includes } from "../../webidl/intrinsics.js";
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

/** @element textarea */
export class HTMLTextAreaElement extends HTMLElement {
  get type() {
    return "textarea";
  }
  get defaultValue() {
    return descendantText(this);
  }
  set defaultValue(value) {
    this.textContent = value;
  }
  get value() {
    const value = this[EXTRAS]?.value ?? descendantText(this);
    return includes(value, "\r") ? value.replace(/\r\n?/g, "\n") : value;
  }
  set value(value) {
    assign(extrasOf(this), { value: value === null ? "" : `${value}`, selection: undefined });
  }
  get textLength() {
    return this.value.length;
  }
  [ON_CLONE](copy) {
    extrasOf(copy).value = this[EXTRAS]?.value;
  }
}
reflect(HTMLTextAreaElement, {
  strings: "name placeholder autocomplete dirName wrap",
  booleans: "disabled readOnly required",
});
reflectIntegers(HTMLTextAreaElement, { cols: 20, rows: 2 }, 1);
reflectIntegers(HTMLTextAreaElement, { maxLength: -1, minLength: -1 });
