// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmloptionscollection-interface
import { allocateElement } from "../../dom/create-element.js";
import { DOCUMENT, HTML_NS, PARENT, STATE, TYPE, extrasOf, isHtmlElement } from "../../dom/fields.js";
import { HTMLCollection, LiveElements } from "../../dom/html-collection.js";
import { insert, remove } from "../../dom/mutation.js";
import { createIndexed } from "../../webidl/indexed.js";
import { toSpliced } from "../../webidl/intrinsics.js";
import { collectionOf } from "../collections.js";
import { reflectIntegers } from "../reflected-types.js";
import { optionListOf, optionsOf, selectedOptionsOf } from "./selectedness.js";

const MAX_LENGTH = 100_000; // as the standard says

function setLength(select, length) {
  if (length > MAX_LENGTH) return;
  const count = optionsOf(select).length;
  const excess = length < count ? toSpliced(optionsOf(select), 0, length) : [];
  for (let i = 0; i < excess.length; i++) if (excess[i][PARENT] !== null) remove(excess[i]);
  for (let i = count; i < length; i++) insert(select, allocateElement(select[DOCUMENT], "option", HTML_NS), null);
}

function removeOption(select, index) {
  const option = optionsOf(select)[index];
  if (option !== undefined) remove(option);
}

function addOption(select, element, before) {
  if (!isHtmlElement(element, "option") && !isHtmlElement(element, "optgroup"))
    throw new TypeError("The argument is not an option or a group of options");
  const next = before == null || before[TYPE] ? before : optionsOf(select)[before | 0];
  if (next !== element) (next?.[PARENT] ?? select).insertBefore(element, next);
}

/** Always true: an index is never an ordinary property. */
export function setOption(select, index, option) {
  const old = optionsOf(select)[index];
  if (option == null) {
    removeOption(select, index);
  } else if (old !== undefined) {
    old[PARENT].replaceChild(option, old);
  } else if (index < MAX_LENGTH) {
    setLength(select, index);
    addOption(select, option);
  }
  return true;
}

/** @global */
export class HTMLOptionsCollection extends HTMLCollection {
  get length() {
    return this[STATE].length();
  }
  set length(length) {
    setLength(this[STATE].select, length >>> 0);
  }
  get selectedIndex() {
    return this[STATE].select.selectedIndex;
  }
  set selectedIndex(index) {
    this[STATE].select.selectedIndex = index;
  }
  add(element, before) {
    addOption(this[STATE].select, element, before);
  }
  remove(index) {
    removeOption(this[STATE].select, index | 0);
  }
}

/** @partial HTMLSelectElement: size */
export class SelectOptions {
  get options() {
    return (extrasOf(this).options ??= createIndexed(HTMLOptionsCollection, optionListOf(this)));
  }
  get selectedOptions() {
    return collectionOf(this, "selected", () => new LiveElements(() => selectedOptionsOf(this)));
  }
  get length() {
    return optionsOf(this).length;
  }
  set length(length) {
    setLength(this, length >>> 0);
  }
  item(index) {
    return optionsOf(this)[index >>> 0] ?? null;
  }
  namedItem(name) {
    return this.options.namedItem(name);
  }
  add(element, before) {
    addOption(this, element, before);
  }
  remove(index) {
    if (arguments.length > 0) removeOption(this, index | 0);
    else if (this[PARENT] !== null) remove(this);
  }
}
reflectIntegers(SelectOptions, { size: 0 });
