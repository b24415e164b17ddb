// https://html.spec.whatwg.org/multipage/forms.html#the-label-element
import { ACTIVATE, ATTRIBUTES, EXTRAS, NAME, PARENT, STATE, extrasOf } from "../../dom/fields.js";
import {
  attributeHint,
  findElementById,
  findElements,
  isInclusiveAncestor,
  rootOf,
  sortInTreeOrder,
} from "../../dom/traversal.js";
import { load } from "../../host.js";
import { push, wordSet } from "../../webidl/intrinsics.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

const LABELABLE = wordSet("button input meter output progress select textarea");

const isLabelable = (element) =>
  element[NAME] in LABELABLE ? element.type !== "hidden" : element[EXTRAS]?.isFormAssociated === true;

function controlOf(label) {
  const id = label[ATTRIBUTES].for;
  const control =
    id === undefined ? findElements(label, "*", isLabelable, true)[0] : findElementById(rootOf(label), id);
  return control && isLabelable(control) ? control : null;
}

function findLabels(control) {
  const { id } = control[ATTRIBUTES];
  const isOwn = (each) => each[NAME] === "label" && controlOf(each) === control;
  const namesIt = (each) => each[ATTRIBUTES].for === id && isOwn(each);
  const labels = id ? findElements(rootOf(control), attributeHint("for", "=", id), namesIt) : [];
  for (let node = control[PARENT]; node?.[ATTRIBUTES]; node = node[PARENT])
    if (!("for" in node[ATTRIBUTES]) && isOwn(node)) push(labels, node);
  return sortInTreeOrder(labels);
}

export function labelsOf(control) {
  const find = () => findLabels(control);
  return isLabelable(control) ? (extrasOf(control).labels ??= load("html/collections.js").createLiveList(find)) : null;
}

/** @element label */
export class HTMLLabelElement extends HTMLElement {
  get control() {
    return controlOf(this);
  }
  get form() {
    return controlOf(this)?.form ?? null;
  }
  [ACTIVATE](event) {
    const control = controlOf(this);
    if (control !== null && !isInclusiveAncestor(control, event[STATE].target))
      load("html/click.js").clickElement(control);
  }
}
reflect(HTMLLabelElement, { strings: "htmlFor=for" });

/** @partial HTMLButtonElement HTMLInputElement HTMLMeterElement HTMLOutputElement HTMLProgressElement HTMLSelectElement
  HTMLTextAreaElement */
export class Labelable {
  get labels() {
    return labelsOf(this);
  }
}
