// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints
import { fireEvent } from "../../dom/dispatch.js";
import { ATTRIBUTES, EXTRAS, NAME, STATE, extrasOf } from "../../dom/fields.js";
import { host } from "../../host.js";
import { Unconstructible, defineGetter } from "../../webidl/interfaces.js";
import { create, keys, wordSet } from "../../webidl/intrinsics.js";
import { isDisabled } from "./disabled.js";
import { limitsOf, numberOf, stepsTo } from "./input-formats.js";
import { isChecked } from "./input.js";
import { ancestorNamed, controlsOf } from "./owner.js";
import { radioGroupOf } from "./radio-groups.js";

const BARRED_TYPES = wordSet("hidden reset button image fieldset output");
const PATTERN_TYPES = wordSet("text search url tel email password");
const EMAIL = /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?)*$/i;

function valuesOf(input) {
  if (input.value === "") return [];
  return input.type === "email" && input.multiple ? input.value.split(",").map((value) => value.trim()) : [input.value];
}

function isValueMissing(control) {
  const isRequired = (each) => "required" in each[ATTRIBUTES];
  if (control.type === "radio") return radioGroupOf(control).some(isRequired) && !radioGroupOf(control).some(isChecked);
  if (!isRequired(control) || control[NAME] === "button" || !willValidate(control)) return false;
  return control.type === "checkbox" ? !isChecked(control) : control.value === "";
}

function mismatchesType(input) {
  if (input.type === "url") return valuesOf(input).some((value) => host("url.parts", value) === null);
  return input.type === "email" && !valuesOf(input).every((value) => EMAIL.test(value));
}

function mismatchesPattern(input) {
  const { pattern } = input[ATTRIBUTES];
  if (pattern === undefined || !(input.type in PATTERN_TYPES)) return false;
  try {
    const expression = new RegExp(`^(?:${pattern})$`, "v");
    return !valuesOf(input).every((value) => expression.test(value));
  } catch {
    return false; // a pattern that does not compile is ignored
  }
}

function breaksLimits(test) {
  return (control) =>
    control[NAME] === "input" && !isNaN(numberOf(control)) && test(numberOf(control), limitsOf(control));
}

// Lengths and bad input apply only to what a visitor types.
const never = () => false;
const CONSTRAINTS = {
  customError: [(control) => !!control[EXTRAS]?.customError],
  valueMissing: [isValueMissing, "Please fill out this field."],
  typeMismatch: [mismatchesType, "Please enter a valid value."],
  patternMismatch: [mismatchesPattern, "Please match the requested format."],
  rangeUnderflow: [breaksLimits((number, { min }) => number < min), "The value is too low."],
  rangeOverflow: [breaksLimits((number, { max }) => number > max), "The value is too high."],
  stepMismatch: [breaksLimits((number, limits) => !!(stepsTo(number, limits) % 1)), "Please enter a valid value."],
  tooLong: [never],
  tooShort: [never],
  badInput: [never],
};

/** A custom element states its own validity. */
function breaks(control, name) {
  return control[EXTRAS]?.isFormAssociated ? !!control[EXTRAS].validityFlags?.[name] : CONSTRAINTS[name][0](control);
}

const brokenConstraint = (control) => keys(CONSTRAINTS).find((name) => breaks(control, name));

/** @global */
export class ValidityState extends Unconstructible {
  get valid() {
    return brokenConstraint(this[STATE]) === undefined;
  }
}
for (const name of keys(CONSTRAINTS)) {
  defineGetter(ValidityState, name, function () {
    return breaks(this[STATE], name);
  });
}

export function validityOf(control) {
  const validity = (extrasOf(control).validity ??= create(ValidityState.prototype));
  validity[STATE] = control;
  return validity;
}

export function willValidate(control) {
  if (control[NAME] === "object" || control.type in BARRED_TYPES || isDisabled(control)) return false;
  return (
    (control[NAME] === "select" || !("readonly" in control[ATTRIBUTES])) && ancestorNamed(control, "datalist") === null
  );
}

function validationMessageOf(control) {
  const name = willValidate(control) ? brokenConstraint(control) : undefined;
  return name === undefined ? "" : control[EXTRAS]?.customError || CONSTRAINTS[name][1];
}

export function checkControl(control) {
  if (!willValidate(control) || brokenConstraint(control) === undefined) return true;
  fireEvent(control, "invalid", false, true);
  return false;
}

export function checkForm(form) {
  return !controlsOf(form).map(checkControl).includes(false);
}

/** @partial HTMLButtonElement HTMLFieldSetElement HTMLInputElement HTMLObjectElement HTMLOutputElement HTMLSelectElement
  HTMLTextAreaElement */
export class ConstraintValidation {
  get willValidate() {
    return willValidate(this);
  }
  get validity() {
    return validityOf(this);
  }
  get validationMessage() {
    return validationMessageOf(this);
  }
  checkValidity() {
    return checkControl(this);
  }
  reportValidity() {
    return checkControl(this);
  }
  setCustomValidity(message) {
    extrasOf(this).customError = `${message}`;
  }
}
