// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-domstringlist-interface
import { STATE } from "../dom/fields.js";
import { IndexedList, createIndexed } from "../webidl/indexed.js";

/** @global */
export class DOMStringList extends IndexedList {
  contains(text) {
    return this[STATE].names.includes(`${text}`);
  }
}

export function sortedList(unsorted) {
  const names = unsorted.toSorted();
  return createIndexed(DOMStringList, { names, length: () => names.length, item: (index) => names[index] });
}
