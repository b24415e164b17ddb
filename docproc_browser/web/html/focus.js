// https://html.spec.whatwg.org/multipage/interaction.html#focus
import { dispatch } from "../dom/dispatch.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, NAME, SHADOW, STATE } from "../dom/fields.js";
import { findElements } from "../dom/traversal.js";
import { agent } from "../host.js";
import { FocusEvent } from "../ui-events/ui-event.js";
import { wordSet } from "../webidl/intrinsics.js";
import { isDisabled } from "./forms/disabled.js";
import { isEditable } from "./global-attributes.js";

const FOCUSABLE = wordSet("button input select textarea iframe frame summary dialog");

function isFocusable(element) {
  const attributes = element[ATTRIBUTES];
  const name = element[NAME];
  if (!element[CONNECTED] || isDisabled(element) || (name === "input" && element.type === "hidden")) return false;
  if (name in FOCUSABLE || "tabindex" in attributes) return true;
  return name === "a" || name === "area"
    ? "href" in attributes
    : "contenteditable" in attributes && isEditable(element);
}

function fireFocusEvents(element, type, bubblingType, relatedTarget) {
  const init = { relatedTarget, composed: true, view: element[DOCUMENT][STATE].window };
  dispatch(element, new FocusEvent(type, init));
  dispatch(element, new FocusEvent(bubblingType, { ...init, bubbles: true }));
}

/** `element` is null to leave nothing focused. */
function moveFocus(state, element) {
  const old = state.focused?.[CONNECTED] ? state.focused : null;
  if (old === element || state.window === null) return;
  state.focused = null;
  agent.version++;
  if (old !== null) fireFocusEvents(old, "blur", "focusout", element);
  // A listener may have moved the focus itself.
  if (element === null || state.focused !== null) return;
  state.focused = element;
  agent.version++;
  fireFocusEvents(element, "focus", "focusin", old);
}

function focusElement(element) {
  const target = element[SHADOW]?.delegatesFocus ? findElements(element[SHADOW], "*", isFocusable, true)[0] : element;
  if (target !== undefined && isFocusable(target)) moveFocus(element[DOCUMENT][STATE], target);
}

/** @partial HTMLElement SVGElement MathMLElement */
export class ElementFocus {
  focus() {
    focusElement(this);
  }
  blur() {
    if (this[DOCUMENT][STATE].focused === this) moveFocus(this[DOCUMENT][STATE], null);
  }
}
