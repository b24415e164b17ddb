// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-domstringlist-interface
import { STATE } from "../dom/fields.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { illegalConstructor } from "../webidl/interfaces.js";

/** @global */
export class DOMStringList {
  constructor() {
    throw illegalConstructor();
  }
  get length() {
    return this[STATE].length();
  }
  item(index) {
    return this[STATE].item(index >>> 0) ?? null;
  }
  contains(text) {
    return this[STATE].names.includes(`${text}`);
  }
}
makeIterable(DOMStringList);

export function sortedList(unsorted) {
  const names = unsorted.toSorted();
  return createIndexed(DOMStringList, { names, length: () => names.length, item: (index) => names[index] });
}
