// Lists of [name, value], and the interfaces that iterate over one. https://webidl.spec.whatwg.org/#js-iterable
import { arrayFrom, call, keys, push } from "./intrinsics.js";

/** From a sequence of pairs, or a record. */
export function toPairs(init) {
  if (init[Symbol.iterator] === undefined) return keys(init).map((name) => [name, `${init[name]}`]);
  return arrayFrom(init, (item) => {
    const pair = typeof item === "object" && item !== null ? arrayFrom(item) : [];
    if (pair.length !== 2) throw new TypeError("Each item must be a pair of a name and a value");
    return [`${pair[0]}`, `${pair[1]}`];
  });
}

export function valuesNamed(pairs, name) {
  const values = [];
  for (let i = 0; i < pairs.length; i++) if (pairs[i][0] === name) push(values, pairs[i][1]);
  return values;
}

export function removePairs(pairs, test) {
  let kept = 0;
  for (let i = 0; i < pairs.length; i++) if (!test(pairs[i])) pairs[kept++] = pairs[i];
  pairs.length = kept;
}

/** Replaces the first pair of that name, and removes the rest. */
export function setPair(pairs, name, value) {
  let index = 0;
  while (index < pairs.length && pairs[index][0] !== name) index++;
  const pair = (pairs[index] = [name, value]);
  removePairs(pairs, (other) => other !== pair && other[0] === name);
}

export function compareNames(a, b) {
  return a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : 0;
}

/** `pairsOf(object)` is asked at every step, because the list may change on the way. */
export function makePairIterable({ prototype }, pairsOf) {
  const iterator = (pick) =>
    function* () {
      for (let i = 0, pair; (pair = pairsOf(this)[i]); i++) yield pick(pair);
    };
  prototype.entries = prototype[Symbol.iterator] = iterator((pair) => [pair[0], pair[1]]);
  prototype.keys = iterator((pair) => pair[0]);
  prototype.values = iterator((pair) => pair[1]);
  prototype.forEach = function forEach(callback, thisValue) {
    for (let i = 0, pair; (pair = pairsOf(this)[i]); i++) call(callback, thisValue, pair[1], pair[0], this);
  };
}
