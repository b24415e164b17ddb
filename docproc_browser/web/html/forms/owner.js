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
import { followBelow } from "../../dom/html-collection.js";
import { findElementById, rootOf } from "../../dom/traversal.js";
import { agent, load } from "../../host.js";
import { push, wordSet } from "../../webidl/intrinsics.js";

const LISTED = wordSet("button fieldset input object output select textarea");
const FORM_PART_SELECTOR = ":is(button,fieldset,form,input,object,output,select,textarea)";

const isListed = (element) =>
  (element[NAME] in LISTED && element[NAMESPACE] === HTML_NS) || element[EXTRAS]?.isFormAssociated === true;

const isFormPart = (element) => isListed(element) || element[NAME] === "form";

/** The forms and the listed elements below a node. */
const formPartsBelow = (root) => (extrasOf(root).formParts ??= followBelow(root, FORM_PART_SELECTOR, isFormPart));

/** The array may change with the tree. */
export function listedBelow(root) {
  return (extrasOf(root).listed ??= followBelow(root, FORM_PART_SELECTOR, isListed)).elements();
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

/** The listed elements that this form owns, in tree order: the same array until one is renamed, added or removed. */
export function controlsOf(form) {
  const mayOwnOutside = "id" in form[ATTRIBUTES] || ancestorNamed(form, "table") !== null;
  const parts = formPartsBelow(mayOwnOutside ? rootOf(form) : form);
  const known = form[EXTRAS]?.controls;
  // Any element can take the id by which a control names its form.
  const versionFor = (usesIds) => parts.revision() + agent.namingVersion + (usesIds ? agent.treeVersion : 0);
  if (known?.parts === parts && known.version === versionFor(known.usesIds)) return known.controls;
  const candidates = parts.elements();
  const controls = [];
  let usesIds = false;
  for (let i = 0; i < candidates.length; i++) {
    usesIds ||= "form" in candidates[i][ATTRIBUTES];
    if (isListed(candidates[i]) && formOwnerOf(candidates[i]) === form) push(controls, candidates[i]);
  }
  extrasOf(form).controls = { __proto__: null, parts, usesIds, version: versionFor(usesIds), controls };
  return controls;
}

/** @partial HTMLButtonElement HTMLFieldSetElement HTMLInputElement HTMLObjectElement HTMLOutputElement HTMLSelectElement
  HTMLTextAreaElement */
export class FormAssociation {
  get form() {
    return formOwnerOf(this);
  }
}
