// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#association-of-controls-and-forms
import {
  ATTRIBUTES,
  CONNECTED,
  DOCUMENT,
  EXTRAS,
  HTML_NS,
  NAME,
  NAMESPACE,
  PARENT,
  extrasOf,
  isHtmlElement,
} from "../../dom/fields.js";
import { findElementById, findElements, rootOf } from "../../dom/traversal.js";
import { agent, load } from "../../host.js";
import { push, wordSet } from "../../webidl/intrinsics.js";

const LISTED = wordSet("button fieldset input object output select textarea");
const LISTED_SELECTOR = ":is(button,fieldset,input,object,output,select,textarea)";

const isListed = (element) =>
  (element[NAME] in LISTED && element[NAMESPACE] === HTML_NS) || element[EXTRAS]?.isFormAssociated === true;

/** The listed elements below a node. Only a change to a child list starts a new search. */
export function listedBelow(root) {
  const extras = extrasOf(root);
  if (extras.listedVersion !== agent.treeVersion) extras.listed = findElements(root, LISTED_SELECTOR, isListed);
  extras.listedVersion = agent.treeVersion;
  return extras.listed;
}

export function ancestorNamed(element, name) {
  let node = element[PARENT];
  while (node !== null && !isHtmlElement(node, name)) node = node[PARENT];
  return node;
}

export function formOwnerOf(element) {
  const id = element[ATTRIBUTES].form;
  if (id !== undefined && element[CONNECTED]) {
    const form = findElementById(rootOf(element), id);
    return isHtmlElement(form, "form") ? form : null;
  }
  const ancestor = ancestorNamed(element, "form");
  if (ancestor !== null || !element[CONNECTED]) return ancestor;
  return load("html/forms/stray-controls.js").strayOwnerOf(element, element[DOCUMENT]);
}

/** Stays the same while a loop over a form only fills in or disables its controls. */
export const listingVersion = () => agent.treeVersion + agent.namingVersion;

/** The listed elements whose owner is this form, in tree order. */
export function controlsOf(form) {
  const extras = extrasOf(form);
  if (extras.controlsVersion === listingVersion()) return extras.controls;
  const mayOwnOutside = "id" in form[ATTRIBUTES] || ancestorNamed(form, "table") !== null;
  const candidates = listedBelow(mayOwnOutside ? rootOf(form) : form);
  const controls = [];
  for (let i = 0; i < candidates.length; i++) if (formOwnerOf(candidates[i]) === form) push(controls, candidates[i]);
  extras.controlsVersion = listingVersion();
  return (extras.controls = controls);
}

/** @partial HTMLButtonElement HTMLFieldSetElement HTMLInputElement HTMLObjectElement HTMLOutputElement HTMLSelectElement
  HTMLTextAreaElement */
export class FormAssociation {
  get form() {
    return formOwnerOf(this);
  }
}
