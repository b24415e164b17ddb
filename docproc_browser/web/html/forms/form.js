// https://html.spec.whatwg.org/multipage/forms.html#the-form-element
import { DOCUMENT, ON_CREATE, STATE } from "../../dom/fields.js";
import { load } from "../../host.js";
import { makeIterable } from "../../webidl/indexed.js";
import { hasOwn, wordSet } from "../../webidl/intrinsics.js";
import { addLiveMembers } from "../../webidl/live-members.js";
import { HTMLElement } from "../html-element.js";
import { reflectKeywords, reflectTokens } from "../reflected-types.js";
import { reflect, reflectWith } from "../reflection.js";
import { resolveUrl } from "../urls.js";

export const METHODS = "get post dialog";
export const URL_ENCODED = "application/x-www-form-urlencoded";
export const ENCODING_TYPES = `${URL_ENCODED} multipart/form-data text/plain`;

// Controls hide a form's members. Of the inherited ones, only those that are likely names are looked up,
// or every appendChild would list the controls again.
const LIKELY_NAMES = wordSet("id title style dir lang hidden role prefix children attributes translate remove slot");

const controls = () => load("html/forms/form-controls.js");
const submission = () => load("html/forms/submission.js");

export function resolveAction(text, element) {
  return text ? (resolveUrl(text, element[DOCUMENT]) ?? text) : element[DOCUMENT][STATE].url;
}

/** @element form */
export class HTMLFormElement extends HTMLElement {
  get elements() {
    return controls().elementsOf(this);
  }
  get length() {
    return controls().elementsOf(this).length;
  }
  submit() {
    submission().submitForm(this, null);
  }
  requestSubmit(submitter = null) {
    submission().requestSubmit(this, submitter);
  }
  reset() {
    submission().resetForm(this);
  }
  checkValidity() {
    return load("html/forms/validity.js").checkForm(this);
  }
  reportValidity() {
    return load("html/forms/validity.js").checkForm(this);
  }
  [ON_CREATE]() {
    const { prototype } = HTMLFormElement;
    const mayBeControl = (key) => !(key in prototype) || hasOwn(prototype, key) || key in LIKELY_NAMES;
    addLiveMembers(this, (key) => (mayBeControl(key) ? controls().formMember(this, key) : undefined));
  }
}
makeIterable(HTMLFormElement);
reflect(HTMLFormElement, { strings: "name target acceptCharset=accept-charset rel", booleans: "noValidate" });
reflectWith(HTMLFormElement, "action", resolveAction);
reflectKeywords(HTMLFormElement, "method", METHODS, "get");
reflectKeywords(HTMLFormElement, "enctype encoding=enctype", ENCODING_TYPES, URL_ENCODED);
reflectKeywords(HTMLFormElement, "autocomplete", "on off", "on");
reflectTokens(HTMLFormElement, "relList", "rel", "noreferrer noopener opener");
