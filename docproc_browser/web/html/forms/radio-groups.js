// https://html.spec.whatwg.org/multipage/input.html#radio-button-group
import { ATTRIBUTES, EXTRAS, NAME, extrasOf } from "../../dom/fields.js";
import { rootOf } from "../../dom/traversal.js";
import { typeOf } from "./input.js";
import { formOwnerOf, listedBelow } from "./owner.js";

export function radioGroupOf(radio) {
  const { name } = radio[ATTRIBUTES];
  const form = formOwnerOf(radio);
  const isInGroup = (other) =>
    other[ATTRIBUTES].name === name &&
    other[NAME] === "input" &&
    typeOf(other) === "radio" &&
    formOwnerOf(other) === form;
  return name && rootOf(radio) !== radio ? listedBelow(rootOf(radio)).filter(isInGroup) : [radio];
}

/** Of the buttons that claim to be checked, the last one is. */
export function isOutvoted(radio) {
  return radioGroupOf(radio).findLast((each) => each[EXTRAS]?.checked ?? "checked" in each[ATTRIBUTES]) !== radio;
}

export function uncheckGroup(radio) {
  for (const other of radioGroupOf(radio)) extrasOf(other).checked = false;
}
