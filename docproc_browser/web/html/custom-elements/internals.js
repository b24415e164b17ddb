// https://html.spec.whatwg.org/multipage/custom-elements.html#the-elementinternals-interface
import { EXTRAS, SHADOW, STATE, extrasOf } from "../../dom/fields.js";
import { notifyWatchers } from "../../dom/mutation.js";
import { agent, load } from "../../host.js";
import { Unconstructible } from "../../webidl/interfaces.js";
import { assign, create } from "../../webidl/intrinsics.js";

const validation = () => load("html/forms/validity.js");

function controlOf(internals) {
  if (internals[STATE][EXTRAS].isFormAssociated) return internals[STATE];
  throw new DOMException("The element is not a form-associated custom element", "NotSupportedError");
}

/** @global */
export class CustomStateSet extends Set {}

/** @global */
export class ElementInternals extends Unconstructible {
  get shadowRoot() {
    return this[STATE][SHADOW] ?? null;
  }
  get states() {
    return (this[STATE][EXTRAS].states ??= new CustomStateSet());
  }
  get form() {
    return load("html/forms/owner.js").formOwnerOf(controlOf(this));
  }
  get labels() {
    return load("html/forms/label.js").labelsOf(controlOf(this));
  }
  get willValidate() {
    return validation().willValidate(controlOf(this));
  }
  get validity() {
    return validation().validityOf(controlOf(this));
  }
  get validationMessage() {
    return controlOf(this)[EXTRAS].customError ?? "";
  }
  checkValidity() {
    return validation().checkControl(controlOf(this));
  }
  reportValidity() {
    return validation().checkControl(controlOf(this));
  }
  setValidity(flags, message = "") {
    const validityFlags = create(null);
    for (const name in flags) if (flags[name] === true && name !== "valid") validityFlags[name] = true;
    assign(controlOf(this)[EXTRAS], {
      validityFlags,
      customError: Object.keys(validityFlags).length > 0 ? `${message}` : "",
    });
  }
  setFormValue(value) {
    const isFormData = value?.[Symbol.toStringTag] === "FormData";
    const formValue = value === null || typeof value === "object" ? value : `${value}`;
    assign(controlOf(this)[EXTRAS], { formValue, formEntries: isFormData ? [...value] : undefined });
  }
}

/** @partial HTMLElement */
export class InternalsAttachment {
  attachInternals() {
    const extras = extrasOf(this);
    if (extras.definition === undefined || extras.internals !== undefined)
      throw new DOMException("Only a custom element has internals, and only once", "NotSupportedError");
    extras.isFormAssociated = !!extras.definition.Class.formAssociated;
    extras.internals = create(ElementInternals.prototype);
    extras.internals[STATE] = this;
    // Lists of forms' controls may gain this element.
    agent.version++;
    agent.treeVersion++;
    if (agent.watchers !== null) notifyWatchers("kind", this);
    return extras.internals;
  }
}
