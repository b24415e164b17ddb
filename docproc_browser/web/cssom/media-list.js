// https://drafts.csswg.org/cssom/#the-medialist-interface
import { STATE } from "../dom/fields.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { Unconstructible } from "../webidl/interfaces.js";

/** @global */
export class MediaList extends Unconstructible {
  get mediaText() {
    return this[STATE].queries().join(", ");
  }
  set mediaText(text) {
    this[STATE].write(`${text ?? ""}`);
  }
  get length() {
    return this[STATE].length();
  }
  item(index) {
    return this[STATE].item(index >>> 0);
  }
  appendMedium(query) {
    this.mediaText = [...new Set([...this[STATE].queries(), `${query}`])].join();
  }
  deleteMedium(query) {
    const rest = this[STATE].queries().filter((each) => each !== `${query}`);
    if (rest.length === this.length) throw new DOMException(`'${query}' is not in the list`, "NotFoundError");
    this.mediaText = rest.join();
  }
  toString() {
    return this.mediaText;
  }
}
makeIterable(MediaList);

export function createMediaList(read, write) {
  const queries = () =>
    read()
      .split(",")
      .map((query) => query.trim().replace(/:\s*/g, ": "))
      .filter((query) => query !== "");
  return createIndexed(MediaList, {
    queries,
    write,
    length: () => queries().length,
    item: (index) => queries()[index] ?? null,
  });
}
