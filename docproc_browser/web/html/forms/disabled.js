// https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled
import { ATTRIBUTES, EXTRAS, NAME, PARENT } from "../../dom/fields.js";
import { wordSet } from "../../webidl/intrinsics.js";

const DISABLEABLE = wordSet("button input select textarea optgroup option fieldset");

export const canBeDisabled = (element) => element[NAME] in DISABLEABLE || element[EXTRAS]?.isFormAssociated === true;

export function isDisabled(element) {
  if (!canBeDisabled(element)) return false;
  const holder = element[NAME] === "option" ? "optgroup" : "fieldset";
  for (let node = element, parent; (parent = node[PARENT]) !== null; node = parent)
    if (parent[NAME] === holder && "disabled" in parent[ATTRIBUTES] && node[NAME] !== "legend") return true;
  return "disabled" in element[ATTRIBUTES];
}
