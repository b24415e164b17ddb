// What clicking a control does. https://html.spec.whatwg.org/multipage/input.html#input-activation-behavior
import { dispatch, fireEvent } from "../../dom/dispatch.js";
import { Event } from "../../dom/event.js";
import { ATTRIBUTES, CONNECTED, extrasOf } from "../../dom/fields.js";
import { findElementById, rootOf } from "../../dom/traversal.js";
import { load } from "../../host.js";
import { isDisabled } from "./disabled.js";
import { isChecked, setChecked, typeOf } from "./input.js";
import { formOwnerOf } from "./owner.js";
import { radioGroupOf } from "./radio-groups.js";

const POPOVER_ACTIONS = { __proto__: null, show: true, hide: false };

/** Listeners see the new state. Returns how to restore the old one if they cancel the click. */
export function beforeActivatingInput(input) {
  const type = typeOf(input);
  if (type !== "checkbox" && type !== "radio") return undefined;
  const extras = extrasOf(input);
  const { indeterminate } = extras;
  const wasChecked = isChecked(input);
  const previous = type === "radio" ? radioGroupOf(input).find(isChecked) : undefined;
  setChecked(input, type === "radio" || !wasChecked);
  extras.indeterminate = false;
  extras.wasChangedByClick = type === "checkbox" || !wasChecked;
  return () => {
    extras.indeterminate = indeterminate;
    setChecked(previous ?? input, previous !== undefined || wasChecked);
  };
}

export function activateInput(input) {
  const type = typeOf(input);
  if (type !== "checkbox" && type !== "radio") {
    activateButton(input, type === "image" ? "submit" : type);
  } else if (input[CONNECTED] && extrasOf(input).wasChangedByClick) {
    dispatch(input, new Event("input", { bubbles: true, composed: true }));
    fireEvent(input, "change", true);
  }
}

export function popoverTargetOf(button) {
  const id = button[ATTRIBUTES].popovertarget;
  return extrasOf(button).popoverTarget ?? (id === undefined ? null : findElementById(rootOf(button), id));
}

export function activateButton(button, type) {
  if (isDisabled(button)) return;
  const form = formOwnerOf(button);
  const popover = popoverTargetOf(button);
  if (form !== null && type === "submit") load("html/forms/submission.js").requestSubmit(form, button);
  else if (form !== null && type === "reset") load("html/forms/submission.js").resetForm(form);
  else if (popover?.[CONNECTED] && "popover" in popover[ATTRIBUTES])
    load("html/toggling.js").setPopoverOpen(popover, POPOVER_ACTIONS[button[ATTRIBUTES].popovertargetaction]);
}
