// https://fetch.spec.whatwg.org/#terminology-headers
import { exec, toLowerCase, toUpperCase, wordSet } from "../webidl/intrinsics.js";
import { compareNames, toPairs, valuesNamed } from "../webidl/pairs.js";

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const STANDARD_METHODS = wordSet("DELETE GET HEAD OPTIONS POST PUT");
const FORBIDDEN_METHODS = wordSet("CONNECT TRACE TRACK");

export function headerName(name) {
  if (exec(TOKEN, (name = `${name}`)) === null) throw new TypeError(`'${name}' is not a valid header name`);
  return toLowerCase(name);
}

export function headerValue(value) {
  value = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, "");
  if (exec(/[\0\n\r\u0100-\uffff]/, value) !== null) throw new TypeError("Invalid header value");
  return value;
}

export function normalizeMethod(method) {
  const upper = toUpperCase((method = `${method}`));
  if (exec(TOKEN, method) === null || upper in FORBIDDEN_METHODS)
    throw new TypeError(`'${method}' is not a valid method`);
  return upper in STANDARD_METHODS ? upper : method;
}

export function toHeaderList(init) {
  if (typeof init !== "object" || init === null) throw new TypeError("The headers are not of type 'HeadersInit'");
  return toPairs(init).map((pair) => [headerName(pair[0]), headerValue(pair[1])]);
}

export function getHeader(headers, name) {
  const values = valuesNamed(headers, name);
  return values.length === 0 ? null : values.join(", ");
}

export function sortAndCombine(headers) {
  const combined = [];
  for (const { 0: name, 1: value } of headers.toSorted(compareNames)) {
    const last = combined[combined.length - 1];
    if (last?.[0] === name && name !== "set-cookie") last[1] += `, ${value}`;
    else combined[combined.length] = [name, value];
  }
  return combined;
}
