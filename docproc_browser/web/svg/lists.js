// https://svgwg.org/svg2-draft/types.html#ListInterfaces
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, STATE, extrasOf } from "../dom/fields.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { Unconstructible } from "../webidl/interfaces.js";

/** The items of a list attribute, read again whenever its text has changed. */
class ListSource {
  #text = "";
  #items = [];
  constructor(element, name, parse, serialize) {
    Object.assign(this, { element, name, parse, serialize });
  }
  items() {
    const text = this.element[ATTRIBUTES][this.name] ?? "";
    if (text !== this.#text) this.#adopt(this.parse((this.#text = text)));
    return this.#items;
  }
  #adopt(items) {
    this.#items = items;
    for (const item of items) if (item[STATE]?.matrix) item[STATE].onChange = () => this.splice(0, 0);
  }
  splice(index, count, ...added) {
    const removed = this.items().splice(index, count, ...added);
    this.#adopt(this.#items);
    setAttribute(this.element, this.name, (this.#text = this.#items.map(this.serialize).join(" ")));
    return added[0] ?? removed[0];
  }
  length() {
    return this.items().length;
  }
  item(index) {
    return this.items()[index] ?? null;
  }
}

export class List extends Unconstructible {
  get length() {
    return this[STATE].length();
  }
  get numberOfItems() {
    return this[STATE].length();
  }
  getItem(index) {
    if (index >>> 0 < this.length) return this[STATE].item(index >>> 0);
    throw new DOMException(`There is no item ${index}`, "IndexSizeError");
  }
  clear() {
    this[STATE].splice(0, Infinity);
  }
  initialize(item) {
    return this[STATE].splice(0, Infinity, item);
  }
  insertItemBefore(item, index) {
    return this[STATE].splice(index >>> 0, 0, item);
  }
  replaceItem(item, index) {
    return this.getItem(index) && this[STATE].splice(index >>> 0, 1, item);
  }
  removeItem(index) {
    return this.getItem(index) && this[STATE].splice(index >>> 0, 1);
  }
  appendItem(item) {
    return this[STATE].splice(Infinity, 0, item);
  }
}
makeIterable(List);

export function listOf(element, name, Interface, parse, serialize) {
  return (extrasOf(element)[`${name} list`] ??= createIndexed(
    Interface,
    new ListSource(element, name, parse, serialize),
  ));
}
