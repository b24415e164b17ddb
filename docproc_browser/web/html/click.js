// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
import { dispatch } from "../dom/dispatch.js";
import { DOCUMENT, STATE, extrasOf } from "../dom/fields.js";
import { PointerEvent } from "../ui-events/mouse-event.js";
import { isDisabled } from "./forms/disabled.js";

export function clickElement(element) {
  const extras = extrasOf(element);
  if (extras.isBeingClicked || isDisabled(element)) return;
  const view = element[DOCUMENT][STATE].window;
  extras.isBeingClicked = true;
  dispatch(
    element,
    new PointerEvent("click", { bubbles: true, cancelable: true, composed: true, pointerId: -1, view }),
    false,
  );
  extras.isBeingClicked = false;
}

/** @partial HTMLElement */
export class ElementClick {
  click() {
    clickElement(this);
  }
}
