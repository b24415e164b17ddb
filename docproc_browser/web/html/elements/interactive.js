// https://html.spec.whatwg.org/multipage/interactive-elements.html
import { setAttribute } from "../../dom/attributes.js";
import { fireEvent } from "../../dom/dispatch.js";
import { ACTIVATE, ATTRIBUTES, CONNECTED, NAME, ON_ATTRIBUTE, PARENT, STATE, extrasOf } from "../../dom/fields.js";
import { findElements, rootOf } from "../../dom/traversal.js";
import { load } from "../../host.js";
import { queueTask } from "../event-loop.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

const isOpen = (element) => "open" in element[ATTRIBUTES];
const toggling = () => load("html/toggling.js");

function closeOthersOfGroup(details) {
  const { name } = details[ATTRIBUTES];
  const isOther = (other) => other !== details && other[NAME] === "details" && other[ATTRIBUTES].name === name;
  if (name) for (const other of findElements(rootOf(details), "details", isOther)) setAttribute(other, "open", null);
}

/** @element details */
export class HTMLDetailsElement extends HTMLElement {
  [ON_ATTRIBUTE](name, value, old) {
    if (name !== "open" || (value === null) === (old === null)) return;
    toggling().queueToggleEvent(this, value !== null);
    if (value !== null) closeOthersOfGroup(this);
  }
  // This is the summary's behaviour, but a summary has no interface of its own.
  [ACTIVATE](event) {
    let child = event[STATE].target;
    while (child !== null && child[PARENT] !== this) child = child[PARENT];
    if (child?.[NAME] === "summary") setAttribute(this, "open", isOpen(this) ? null : "");
  }
}
reflect(HTMLDetailsElement, { strings: "name", booleans: "open" });

function showDialog(dialog, isModal) {
  if (isOpen(dialog) && isModal === !!extrasOf(dialog).isModal) return;
  if (isOpen(dialog) || (isModal && !dialog[CONNECTED]))
    throw new DOMException("The dialog is already open or not in a document", "InvalidStateError");
  if (!toggling().beginToggle(dialog, true)) return;
  extrasOf(dialog).isModal = isModal;
  setAttribute(dialog, "open", "");
}

export function closeDialog(dialog, result) {
  if (!isOpen(dialog)) return;
  toggling().beginToggle(dialog, false);
  extrasOf(dialog).isModal = false;
  setAttribute(dialog, "open", null);
  if (result !== undefined) extrasOf(dialog).returnValue = `${result}`;
  queueTask(() => fireEvent(dialog, "close"));
}

/** @element dialog */
export class HTMLDialogElement extends HTMLElement {
  get returnValue() {
    return extrasOf(this).returnValue ?? "";
  }
  set returnValue(value) {
    extrasOf(this).returnValue = `${value}`;
  }
  show() {
    showDialog(this, false);
  }
  showModal() {
    showDialog(this, true);
  }
  close(result) {
    closeDialog(this, result);
  }
  requestClose(result) {
    if (isOpen(this) && fireEvent(this, "cancel", false, true)) closeDialog(this, result);
  }
}
reflect(HTMLDialogElement, { strings: "closedBy", booleans: "open" });
