// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
import { createText } from "../../dom/character-data.js";
import { setAttribute } from "../../dom/attributes.js";
import { allocateElement } from "../../dom/create-element.js";
import { ATTRIBUTES, EXTRAS, HTML_NS, ON_CHILDREN, ON_CREATE, extrasOf } from "../../dom/fields.js";
import { appendUnseen } from "../../dom/mutation.js";
import { splitTokens } from "../../dom/tokens.js";
import { descendantText } from "../../dom/traversal.js";
import { load, realm } from "../../host.js";
import { indexOf, join } from "../../webidl/intrinsics.js";
import { addLiveMembers, isIndex } from "../../webidl/live-members.js";
import { HTMLElement } from "../html-element.js";
import { reflect, reflectWith } from "../reflection.js";
import { claimsSelection, optionsOf, selectOf, selectOnly, selectedOptionsOf, setSelected } from "./selectedness.js";

const textOf = (option) => join(splitTokens(descendantText(option)), " ");
export const optionValue = (option) => option[ATTRIBUTES].value ?? textOf(option);

/** @element select */
export class HTMLSelectElement extends HTMLElement {
  get type() {
    return "multiple" in this[ATTRIBUTES] ? "select-multiple" : "select-one";
  }
  get selectedIndex() {
    return indexOf(optionsOf(this), selectedOptionsOf(this)[0]);
  }
  set selectedIndex(index) {
    selectOnly(this, optionsOf(this)[index | 0]);
  }
  get value() {
    const option = selectedOptionsOf(this)[0];
    return option === undefined ? "" : optionValue(option);
  }
  set value(value) {
    selectOnly(
      this,
      optionsOf(this).find((option) => optionValue(option) === `${value}`),
    );
  }
  [Symbol.iterator]() {
    return optionsOf(this).values();
  }
  [ON_CHILDREN]() {
    if (this[EXTRAS] !== null) this[EXTRAS].wasEmptied = false;
  }
  [ON_CREATE]() {
    addLiveMembers(
      this,
      (key) => (isIndex(key) ? optionsOf(this)[key] : undefined),
      (key, option) => isIndex(key) && load("html/forms/options-collection.js").setOption(this, +key, option),
    );
  }
}
reflect(HTMLSelectElement, { strings: "name autocomplete", booleans: "disabled multiple required" });

/** @element optgroup */
export class HTMLOptGroupElement extends HTMLElement {}
reflect(HTMLOptGroupElement, { strings: "label", booleans: "disabled" });

/** @element option */
export class HTMLOptionElement extends HTMLElement {
  get text() {
    return textOf(this);
  }
  set text(value) {
    this.textContent = `${value}`;
  }
  get selected() {
    const select = selectOf(this);
    return select === null ? claimsSelection(this) : indexOf(selectedOptionsOf(select), this) >= 0;
  }
  set selected(value) {
    setSelected(this, !!value);
  }
  get index() {
    return selectOf(this) === null ? 0 : indexOf(optionsOf(selectOf(this)), this);
  }
  get form() {
    return selectOf(this)?.form ?? null;
  }
}
reflect(HTMLOptionElement, { booleans: "disabled defaultSelected=selected" });
reflectWith(HTMLOptionElement, "value label", (text, option) => text ?? textOf(option));

/** @global */
export function Option(text = "", value, defaultSelected, selected) {
  const option = allocateElement(realm.document, "option", HTML_NS);
  if (`${text}` !== "") appendUnseen(option, createText(realm.document, `${text}`));
  if (value !== undefined) setAttribute(option, "value", `${value}`);
  if (defaultSelected) setAttribute(option, "selected", "");
  if (defaultSelected || selected) extrasOf(option).selected = !!selected;
  return option;
}
Option.prototype = HTMLOptionElement.prototype;
