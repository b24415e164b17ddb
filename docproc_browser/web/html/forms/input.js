// https://html.spec.whatwg.org/multipage/input.html
// Libraries create inputs to detect features, so the rarer members are partials in the files beside this one.
import { setAttribute } from "../../dom/attributes.js";
import { ACTIVATE, ATTRIBUTES, BEFORE_ACTIVATE, EXTRAS, ON_ATTRIBUTE, ON_CLONE, extrasOf } from "../../dom/fields.js";
import { agent, load } from "../../host.js";
import { assign, includes, toLowerCase } from "../../webidl/intrinsics.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

// How each type keeps its value: as text, as text of some format, in the attribute, or not at all.
const TEXT = 0;
const FORMATTED = 1;
const ATTRIBUTE = 2;
const TOGGLE = 3;
const FILE = 4;
// prettier-ignore
const VALUE_MODES = {
  __proto__: null,
  text: TEXT, search: TEXT, tel: TEXT, password: TEXT,
  url: FORMATTED, email: FORMATTED, number: FORMATTED, range: FORMATTED, color: FORMATTED,
  date: FORMATTED, month: FORMATTED, week: FORMATTED, time: FORMATTED, "datetime-local": FORMATTED,
  hidden: ATTRIBUTE, submit: ATTRIBUTE, image: ATTRIBUTE, reset: ATTRIBUTE, button: ATTRIBUTE,
  checkbox: TOGGLE, radio: TOGGLE, file: FILE,
};

function parseType(text) {
  const type = toLowerCase(text ?? "text");
  return type in VALUE_MODES ? type : "text";
}

export const typeOf = (input) => parseType(input[ATTRIBUTES].type);

export function valueOf(input) {
  const type = typeOf(input);
  const mode = VALUE_MODES[type];
  if (mode >= ATTRIBUTE) return mode === FILE ? "" : (input[ATTRIBUTES].value ?? (mode === TOGGLE ? "on" : ""));
  let value = input[EXTRAS]?.value ?? input[ATTRIBUTES].value ?? "";
  if (includes(value, "\n") || includes(value, "\r")) value = value.replace(/[\r\n]/g, "");
  return mode === TEXT ? value : load("html/forms/input-formats.js").sanitize(input, type, value);
}

const radios = () => load("html/forms/radio-groups.js");

/** Until it is set, checkedness follows the attribute. */
export function isChecked(input) {
  const { checked, name } = input[ATTRIBUTES];
  return (
    input[EXTRAS]?.checked ??
    (checked !== undefined && !(name && typeOf(input) === "radio" && radios().isOutvoted(input)))
  );
}

export function setChecked(input, checked) {
  if (checked && input[ATTRIBUTES].name && typeOf(input) === "radio") radios().uncheckGroup(input);
  extrasOf(input).checked = checked;
  agent.version++;
}

/** @element input */
export class HTMLInputElement extends HTMLElement {
  get type() {
    return typeOf(this);
  }
  set type(value) {
    setAttribute(this, "type", `${value}`);
  }
  get value() {
    return valueOf(this);
  }
  set value(value) {
    const text = value === null ? "" : `${value}`;
    const mode = VALUE_MODES[typeOf(this)];
    if (mode < ATTRIBUTE) assign(extrasOf(this), { value: text, selection: undefined });
    else if (mode !== FILE) setAttribute(this, "value", text);
    else if (text !== "") throw new DOMException("A file input can only be emptied", "InvalidStateError");
  }
  get checked() {
    return isChecked(this);
  }
  set checked(value) {
    setChecked(this, !!value);
  }
  get indeterminate() {
    return this[EXTRAS]?.indeterminate ?? false;
  }
  set indeterminate(value) {
    extrasOf(this).indeterminate = !!value;
  }
  [ON_ATTRIBUTE](name, value, old) {
    const typed = this[EXTRAS]?.value;
    if (name !== "type" || typed === undefined || VALUE_MODES[parseType(value)] < ATTRIBUTE) return;
    this[EXTRAS].value = undefined;
    if (typed !== "" && VALUE_MODES[parseType(old)] < ATTRIBUTE && typeOf(this) !== "file")
      setAttribute(this, "value", typed);
  }
  [ON_CLONE](copy) {
    const { value, checked, indeterminate } = extrasOf(this);
    assign(extrasOf(copy), { value, checked, indeterminate });
  }
  [BEFORE_ACTIVATE]() {
    return load("html/forms/activation.js").beforeActivatingInput(this);
  }
  [ACTIVATE]() {
    load("html/forms/activation.js").activateInput(this);
  }
}
reflect(HTMLInputElement, {
  strings: "name defaultValue=value placeholder accept alt autocomplete dirName max min pattern step align useMap",
  booleans: "defaultChecked=checked disabled multiple readOnly required",
  urls: "src",
});
