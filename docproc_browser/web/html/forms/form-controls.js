// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmlformcontrolscollection-interface
import { ATTRIBUTES, NAME, STATE, extrasOf } from "../../dom/fields.js";
import { HTMLCollection, LiveElements, followBelow } from "../../dom/html-collection.js";
import { NodeList } from "../../dom/node-list.js";
import { agent } from "../../host.js";
import { createIndexed } from "../../webidl/indexed.js";
import { create, push } from "../../webidl/intrinsics.js";
import { isIndex } from "../../webidl/live-members.js";
import { createLiveList } from "../collections.js";
import { controlsOf, formOwnerOf } from "./owner.js";

const isRadio = (element) => element[NAME] === "input" && element.type === "radio";

/** @global */
export class HTMLFormControlsCollection extends HTMLCollection {}

/** @global */
export class RadioNodeList extends NodeList {
  get value() {
    return this[STATE].elements().find((element) => isRadio(element) && element.checked)?.value ?? "";
  }
  set value(value) {
    const radio = this[STATE].elements().find((element) => isRadio(element) && element.value === `${value}`);
    if (radio !== undefined) radio.checked = true;
  }
}

function groupByName(elements) {
  const groups = create(null);
  for (let i = 0; i < elements.length; i++) {
    const { id, name } = elements[i][ATTRIBUTES];
    if (id) push((groups[id] ??= []), elements[i]);
    if (name && name !== id) push((groups[name] ??= []), elements[i]);
  }
  return groups;
}

/** A name gives its one element, or a list of all that share it. */
class NamedControls extends LiveElements {
  #versionOf;
  #version;
  #elements;
  #groups;
  #lists = create(null);
  /** `versionOf` gives another value when the elements or their names may have changed. */
  constructor(find, versionOf) {
    super(find);
    this.#versionOf = versionOf;
  }
  elements() {
    const version = this.#versionOf();
    if (this.#version !== version) {
      this.#elements = super.elements();
      this.#groups = null;
      this.#version = version;
    }
    return this.#elements;
  }
  #group(name) {
    const elements = this.elements();
    return (this.#groups ??= groupByName(elements))[name] ?? [];
  }
  named(name) {
    const group = this.#group(name);
    if (group.length < 2) return group[0] ?? null;
    return (this.#lists[name] ??= createLiveList(() => this.#group(name), RadioNodeList));
  }
}

export function elementsOf(form) {
  const find = () => controlsOf(form).filter((control) => control[NAME] !== "input" || control.type !== "image");
  return (extrasOf(form).elements ??= createIndexed(
    HTMLFormControlsCollection,
    new NamedControls(find, () => controlsOf(form)),
  ));
}

function imagesOf(form) {
  const images = followBelow(form, "img", (each) => each[NAME] === "img");
  return new NamedControls(
    () => images.elements(),
    () => images.revision() + agent.namingVersion,
  );
}

/** https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem */
export function formMember(form, key) {
  const controls = elementsOf(form)[STATE];
  if (isIndex(key)) return controls.item(+key) ?? undefined;
  const extras = extrasOf(form);
  const pastNames = (extras.pastNames ??= create(null));
  const images = (extras.images ??= imagesOf(form));
  const found = controls.named(key) ?? images.named(key);
  if (found?.[ATTRIBUTES]) pastNames[key] = found;
  return found ?? (key in pastNames && formOwnerOf(pastNames[key]) === form ? pastNames[key] : undefined);
}
