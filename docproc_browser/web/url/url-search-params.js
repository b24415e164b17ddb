// https://url.spec.whatwg.org/#interface-urlsearchparams
import { STATE } from "../dom/fields.js";
import { host } from "../host.js";
import { push, slice, window } from "../webidl/intrinsics.js";
import { compareNames, makePairIterable, removePairs, setPair, toPairs, valuesNamed } from "../webidl/pairs.js";

const { encodeURIComponent } = window;
const ESCAPES = { __proto__: null, "%20": "+", "!": "%21", "'": "%27", "(": "%28", ")": "%29", "~": "%7E" };

function parseQuery(text) {
  return text === "" ? [] : host("utf8.parse_form", text[0] === "?" ? slice(text, 1) : text);
}

/** https://url.spec.whatwg.org/#urlencoded-serializing */
function serializeQuery(pairs) {
  let query = "";
  for (let i = 0; i < pairs.length; i++) {
    const { 0: name, 1: value } = pairs[i];
    query += `${i > 0 ? "&" : ""}${encodeURIComponent(name.toWellFormed())}=${encodeURIComponent(value.toWellFormed())}`;
  }
  return query.replace(/%20|[!'()~]/g, (found) => ESCAPES[found]);
}

function update({ pairs, onChange }) {
  onChange?.(serializeQuery(pairs));
}

function matcher(name, value) {
  return (pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);
}

/** @global */
export class URLSearchParams {
  constructor(init = "") {
    const pairs = typeof init === "object" && init !== null ? toPairs(init) : parseQuery(`${init}`);
    this[STATE] = { __proto__: null, pairs, onChange: null };
  }
  get size() {
    return this[STATE].pairs.length;
  }
  append(name, value) {
    push(this[STATE].pairs, [`${name}`, `${value}`]);
    update(this[STATE]);
  }
  delete(name, value = undefined) {
    removePairs(this[STATE].pairs, matcher(name, value));
    update(this[STATE]);
  }
  get(name) {
    return valuesNamed(this[STATE].pairs, `${name}`)[0] ?? null;
  }
  getAll(name) {
    return valuesNamed(this[STATE].pairs, `${name}`);
  }
  has(name, value = undefined) {
    return this[STATE].pairs.some(matcher(name, value));
  }
  set(name, value) {
    setPair(this[STATE].pairs, `${name}`, `${value}`);
    update(this[STATE]);
  }
  sort() {
    this[STATE].pairs.sort(compareNames);
    update(this[STATE]);
  }
  toString() {
    return serializeQuery(this[STATE].pairs);
  }
}
makePairIterable(URLSearchParams, (params) => params[STATE].pairs);

/** The searchParams of a URL, and the way to tell them of a new query. */
export function linkQuery(search, onChange) {
  const params = new URLSearchParams(search);
  params[STATE].onChange = onChange;
  return { params, reset: (query) => (params[STATE].pairs = parseQuery(query)) };
}
