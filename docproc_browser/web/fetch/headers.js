// https://fetch.spec.whatwg.org/#headers-class
import { STATE } from "../dom/fields.js";
import { push } from "../webidl/intrinsics.js";
import { makePairIterable, removePairs, setPair, valuesNamed } from "../webidl/pairs.js";
import { getHeader, headerName, headerValue, sortAndCombine, toHeaderList } from "./header-list.js";

function listToChange({ [STATE]: state }) {
  if (state.isImmutable) throw new TypeError("Headers are immutable");
  state.sorted = null;
  return state.list;
}

/** @global */
export class Headers {
  constructor(init = []) {
    this[STATE] = { __proto__: null, list: toHeaderList(init), isImmutable: false, sorted: null };
  }
  append(name, value) {
    push(listToChange(this), [headerName(name), headerValue(value)]);
  }
  delete(name) {
    const key = headerName(name);
    removePairs(listToChange(this), (pair) => pair[0] === key);
  }
  get(name) {
    return getHeader(this[STATE].list, headerName(name));
  }
  getSetCookie() {
    return valuesNamed(this[STATE].list, "set-cookie");
  }
  has(name) {
    return getHeader(this[STATE].list, headerName(name)) !== null;
  }
  set(name, value) {
    setPair(listToChange(this), headerName(name), headerValue(value));
  }
}
makePairIterable(Headers, ({ [STATE]: state }) => (state.sorted ??= sortAndCombine(state.list)));

export function wrapHeaders(list, isImmutable) {
  const headers = new Headers();
  headers[STATE].list = list;
  headers[STATE].isImmutable = isImmutable;
  return headers;
}
