// The less used attributes of controls. https://html.spec.whatwg.org/multipage/form-control-infrastructure.html
import { setAttribute } from "../../dom/attributes.js";
import { ATTRIBUTES, extrasOf, isHtmlElement } from "../../dom/fields.js";
import { findElementById, rootOf } from "../../dom/traversal.js";
import { makeIterable } from "../../webidl/indexed.js";
import { reflectIntegers, reflectKeywords } from "../reflected-types.js";
import { reflect, reflectWith } from "../reflection.js";
import { popoverTargetOf } from "./activation.js";
import { ENCODING_TYPES, METHODS, URL_ENCODED, resolveAction } from "./form.js";
import { typeOf } from "./input.js";

/** @partial HTMLButtonElement HTMLInputElement: formAction formMethod formEnctype formTarget formNoValidate
  popoverTargetAction */
export class ButtonAttributes {
  get popoverTargetElement() {
    return popoverTargetOf(this);
  }
  set popoverTargetElement(element) {
    extrasOf(this).popoverTarget = element;
    setAttribute(this, "popovertarget", element === null ? null : "");
  }
}
reflect(ButtonAttributes, { strings: "formTarget", booleans: "formNoValidate" });
reflectWith(ButtonAttributes, "formAction", resolveAction);
reflectKeywords(ButtonAttributes, "formMethod", METHODS, "", "get");
reflectKeywords(ButtonAttributes, "formEnctype", ENCODING_TYPES, "", URL_ENCODED);
reflectKeywords(ButtonAttributes, "popoverTargetAction", "show hide", "toggle");

/** @global */
export class FileList {
  get length() {
    return 0;
  }
  item() {
    return null;
  }
}
makeIterable(FileList);

/** @partial HTMLInputElement: maxLength minLength size width height */
export class InputAttributes {
  get list() {
    const list = findElementById(rootOf(this), this[ATTRIBUTES].list ?? "");
    return isHtmlElement(list, "datalist") ? list : null;
  }
  get files() {
    return typeOf(this) === "file" ? (extrasOf(this).files ??= new FileList()) : null;
  }
  set files(files) {
    extrasOf(this).files = files;
  }
  showPicker() {}
}
reflectIntegers(InputAttributes, { maxLength: -1, minLength: -1, width: 0, height: 0 });
reflectIntegers(InputAttributes, { size: 20 }, 1);
