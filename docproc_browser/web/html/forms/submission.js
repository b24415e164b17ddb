// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-algorithm
import { dispatch, fireEvent } from "../../dom/dispatch.js";
import { Event, defineEventFields } from "../../dom/event.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, NAME, STATE, extrasOf } from "../../dom/fields.js";
import { agent, host, load, loop } from "../../host.js";
import { assign, stringifyJson } from "../../webidl/intrinsics.js";
import { invokeCallback } from "../event-loop.js";
import { navigateFrom } from "../hyperlinks.js";
import { parseKeyword } from "../reflected-types.js";
import { resolveUrl } from "../urls.js";
import { constructEntryList } from "./entry-list.js";
import { METHODS } from "./form.js";
import { ancestorNamed, controlsOf, formOwnerOf } from "./owner.js";
import { optionsOf } from "./selectedness.js";

/** @global */
export class SubmitEvent extends Event {}
defineEventFields(SubmitEvent, { submitter: null });

/** The submitter's formaction and the like override the form's own attributes. */
const settingOf = (form, submitter, name) => submitter?.[ATTRIBUTES][`form${name}`] ?? form[ATTRIBUTES][name];

function withQuery(url, form, entries) {
  const texts = entries.map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
  const labels = form[ATTRIBUTES]["accept-charset"] ?? "";
  const query = host("forms.encode_query", stringifyJson(texts), labels, form[DOCUMENT][STATE].encoding);
  return url.replace(/(?:\?[^#]*)?(?=#|$)/, () => `?${query}`);
}

export function submitForm(form, submitter) {
  const document = form[DOCUMENT];
  if (!form[CONNECTED] || extrasOf(form).isListingEntries) return;
  const entries = constructEntryList(form, submitter);
  const method = parseKeyword(settingOf(form, submitter, "method"), METHODS, "get").toUpperCase();
  if (method === "DIALOG") {
    const dialog = ancestorNamed(form, "dialog");
    if (dialog !== null) load("html/elements/interactive.js").closeDialog(dialog, submitter?.[ATTRIBUTES].value);
    return;
  }
  const action = resolveUrl(settingOf(form, submitter, "action") || document[STATE].url, document);
  if (action === null) return;
  const url = method === "GET" && !action.startsWith("javascript:") ? withQuery(action, form, entries) : action;
  navigateFrom(document, settingOf(form, submitter, "target"), url, { kind: "form", method });
}

export function requestSubmit(form, submitter) {
  if (submitter !== null && submitter.type !== "submit" && submitter.type !== "image")
    throw new TypeError("The element is not a submit button");
  if (submitter !== null && formOwnerOf(submitter) !== form)
    throw new DOMException("The button does not belong to this form", "NotFoundError");
  const extras = extrasOf(form);
  if (!form[CONNECTED] || extras.isFiringSubmit) return;
  // Simulated visitors cannot know what a form accepts, and where it leads matters more.
  const skipsValidation = settingOf(form, submitter, "novalidate") !== undefined || loop.cause !== "";
  extras.isFiringSubmit = true;
  const proceeds =
    (skipsValidation || load("html/forms/validity.js").checkForm(form)) &&
    dispatch(form, new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
  extras.isFiringSubmit = false;
  if (proceeds) submitForm(form, submitter);
}

function resetControl(control) {
  const extras = extrasOf(control);
  if (control[NAME] === "select") for (const option of optionsOf(control)) extrasOf(option).selected = undefined;
  if (extras.defaultValue !== undefined) control.textContent = extras.defaultValue;
  assign(extras, {
    value: undefined,
    checked: undefined,
    selection: undefined,
    defaultValue: undefined,
    wasEmptied: false,
  });
  if (extras.isFormAssociated) invokeCallback(() => control.formResetCallback?.(), undefined, []);
}

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-reset */
export function resetForm(form) {
  const extras = extrasOf(form);
  if (extras.isResetting) return;
  extras.isResetting = true;
  if (fireEvent(form, "reset", true, true)) controlsOf(form).forEach(resetControl);
  extras.isResetting = false;
  agent.version++;
}
