// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
import { dispatch } from "../../dom/dispatch.js";
import { Event, defineEventFields } from "../../dom/event.js";
import { ATTRIBUTES, DOCUMENT, EXTRAS, LISTENERS, NAME, extrasOf } from "../../dom/fields.js";
import { load } from "../../host.js";
import { isDisabled } from "./disabled.js";
import { isChecked, typeOf, valueOf } from "./input.js";
import { ancestorNamed, controlsOf } from "./owner.js";
import { optionValue } from "./select.js";
import { selectedOptionsOf } from "./selectedness.js";

/** @global */
export class FormDataEvent extends Event {}
defineEventFields(FormDataEvent, { formData: null });

function inputValues(input, isSubmitter) {
  const type = typeOf(input);
  if (type === "checkbox" || type === "radio") return isChecked(input) ? [valueOf(input)] : [];
  if (type === "file") return [load("file/blob.js").createFile(new Uint8Array(0), "application/octet-stream", "")];
  if (type === "submit") return isSubmitter ? [input[ATTRIBUTES].value ?? "Submit"] : [];
  if (type === "hidden" && /^_charset_$/i.test(input[ATTRIBUTES].name)) return [input[DOCUMENT].characterSet];
  return type === "reset" || type === "button" ? [] : [valueOf(input)];
}

function valuesOf(control, isSubmitter) {
  switch (control[NAME]) {
    case "input":
      return inputValues(control, isSubmitter);
    case "select":
      return selectedOptionsOf(control)
        .filter((option) => !isDisabled(option))
        .map(optionValue);
    case "button":
      return isSubmitter ? [control[ATTRIBUTES].value ?? ""] : [];
    case "textarea":
      return [control.value];
    default:
      return control[EXTRAS]?.formValue == null ? [] : [control[EXTRAS].formValue];
  }
}

function entriesOf(control, isSubmitter) {
  const { name } = control[ATTRIBUTES];
  if (isDisabled(control) || ancestorNamed(control, "datalist") !== null) return [];
  if (control[NAME] === "input" && typeOf(control) === "image")
    return isSubmitter ? ["x", "y"].map((axis) => [name ? `${name}.${axis}` : axis, "0"]) : [];
  return control[EXTRAS]?.formEntries ?? (name ? valuesOf(control, isSubmitter).map((value) => [name, value]) : []);
}

/** Lets the form's listeners change the entries. */
function withFormDataEvent(form, entries) {
  const extras = extrasOf(form);
  if (extras.isListingEntries) throw new DOMException("The form is already listing its entries", "InvalidStateError");
  const formData = new (load("xhr/form-data.js").FormData)();
  for (const [name, value] of entries) formData.append(name, value);
  extras.isListingEntries = true;
  dispatch(form, new FormDataEvent("formdata", { bubbles: true, formData }));
  extras.isListingEntries = false;
  return [...formData];
}

/** Pairs of a name and a string or File. */
export function constructEntryList(form, submitter = null) {
  const entries = controlsOf(form).flatMap((control) => entriesOf(control, control === submitter));
  return form[LISTENERS]?.formdata?.length > 0 ? withFormDataEvent(form, entries) : entries;
}
