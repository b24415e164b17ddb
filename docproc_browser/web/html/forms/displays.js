// Form elements that take no input. https://html.spec.whatwg.org/multipage/form-elements.html#the-output-element
import { ATTRIBUTES, extrasOf } from "../../dom/fields.js";
import { descendantText } from "../../dom/traversal.js";
import { descendantsNamed } from "../collections.js";
import { HTMLElement } from "../html-element.js";
import { reflectTokens } from "../reflected-types.js";
import { reflect, reflectWith } from "../reflection.js";

/** @element datalist */
export class HTMLDataListElement extends HTMLElement {
  get options() {
    return descendantsNamed(this, "option");
  }
}

/** @element output */
export class HTMLOutputElement extends HTMLElement {
  get type() {
    return "output";
  }
  get defaultValue() {
    return extrasOf(this).defaultValue ?? descendantText(this);
  }
  set defaultValue(value) {
    if (extrasOf(this).defaultValue === undefined) this.textContent = value;
    else extrasOf(this).defaultValue = `${value}`;
  }
  get value() {
    return descendantText(this);
  }
  set value(value) {
    extrasOf(this).defaultValue ??= descendantText(this);
    this.textContent = value;
  }
}
reflect(HTMLOutputElement, { strings: "name" });
reflectTokens(HTMLOutputElement, "htmlFor", "for");

function clamped(text, fallback, low = -Infinity, high = Infinity) {
  const number = Number.parseFloat(text);
  return Math.min(Math.max(isFinite(number) ? number : fallback, low), high);
}

/** @element progress */
export class HTMLProgressElement extends HTMLElement {
  get position() {
    return "value" in this[ATTRIBUTES] ? this.value / this.max : -1;
  }
}
reflectWith(HTMLProgressElement, "max", (text) => clamped(text, 1, 0) || 1);
reflectWith(HTMLProgressElement, "value", (text, { max }) => clamped(text, 0, 0, max));

/** @element meter */
export class HTMLMeterElement extends HTMLElement {}
reflectWith(HTMLMeterElement, "min", (text) => clamped(text, 0));
reflectWith(HTMLMeterElement, "max", (text, { min }) => clamped(text, 1, min));
reflectWith(HTMLMeterElement, "value", (text, { min, max }) => clamped(text, 0, min, max));
reflectWith(HTMLMeterElement, "low", (text, { min, max }) => clamped(text, min, min, max));
reflectWith(HTMLMeterElement, "high", (text, { low, max }) => clamped(text, max, low, max));
reflectWith(HTMLMeterElement, "optimum", (text, { min, max }) => clamped(text, (min + max) / 2, min, max));
