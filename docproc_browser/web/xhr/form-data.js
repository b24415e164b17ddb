// https://xhr.spec.whatwg.org/#interface-formdata
import { STATE, isHtmlElement } from "../dom/fields.js";
import { load } from "../host.js";
import { push } from "../webidl/intrinsics.js";
import { makePairIterable, removePairs, setPair, valuesNamed } from "../webidl/pairs.js";

function entryValue(value, filename) {
  const blob = value?.[STATE];
  if (blob?.bytes === undefined) return `${value}`.toWellFormed();
  if (blob.name !== undefined && filename === undefined) return value;
  return load("file/blob.js").createFile(blob.bytes, blob.type, `${filename ?? "blob"}`, blob.lastModified);
}

/** Its STATE is the list of entries. @global */
export class FormData {
  constructor(form = undefined, submitter = null) {
    if (form !== undefined && !isHtmlElement(form, "form")) throw new TypeError("The argument is not a form element");
    this[STATE] = form === undefined ? [] : load("html/forms/entry-list.js").constructEntryList(form, submitter);
  }
  append(name, value, filename = undefined) {
    push(this[STATE], [`${name}`, entryValue(value, filename)]);
  }
  delete(name) {
    removePairs(this[STATE], (entry) => entry[0] === `${name}`);
  }
  get(name) {
    return valuesNamed(this[STATE], `${name}`)[0] ?? null;
  }
  getAll(name) {
    return valuesNamed(this[STATE], `${name}`);
  }
  has(name) {
    return valuesNamed(this[STATE], `${name}`).length > 0;
  }
  set(name, value, filename = undefined) {
    setPair(this[STATE], `${name}`, entryValue(value, filename));
  }
}
makePairIterable(FormData, (form) => form[STATE]);
