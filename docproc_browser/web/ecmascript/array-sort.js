// https://tc39.es/ecma262/#sec-array.prototype.sort
//
// Many pages compare with `a > b` or `a > b ? 1 : -1`, which leaves the order to the engine. Chromium's only ever asks
// whether a later item is less than an earlier one, so this does too.
import { call } from "../webidl/intrinsics.js";

const { toSorted } = Array.prototype;

function sortWith(items, compare) {
  const positions = [];
  for (let i = 0; i < items.length; i++) positions[i] = i;
  const sorted = call(toSorted, positions, (a, b) => {
    if (a > b) return compare(items[a], items[b]) < 0 ? -1 : 1;
    return compare(items[b], items[a]) < 0 ? 1 : -1;
  });
  for (let i = 0; i < sorted.length; i++) sorted[i] = items[sorted[i]];
  return sorted;
}

/** @partial Array */
export class ArraySort {
  sort(compare) {
    if (compare !== undefined && typeof compare !== "function") throw new TypeError("The comparator is not a function");
    const length = this.length >>> 0;
    const list = Object(this);
    const items = [];
    let presentCount = 0;
    for (let i = 0; i < length; i++) {
      const item = list[i];
      if (item !== undefined) items[items.length] = item;
      if (item !== undefined || i in list) presentCount++;
    }
    const sorted = compare === undefined ? call(toSorted, items) : sortWith(items, compare);
    for (let i = 0; i < presentCount; i++) list[i] = i < sorted.length ? sorted[i] : undefined;
    for (let i = presentCount; i < length; i++) delete list[i];
    return list;
  }
}
