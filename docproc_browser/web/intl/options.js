// Reading the options of Intl's constructors. https://tc39.es/ecma402/#sec-getoption
import { create, exec, includes, keys } from "../webidl/intrinsics.js";

export const WIDTHS = "long short narrow";
export const KEYWORD_VALUE = /^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i;

export function optionsObject(options) {
  if (options === null) throw new TypeError("Incorrect options information provided");
  return options === undefined ? create(null) : Object(options);
}

export function outOfRange(name, value) {
  return new RangeError(`Value ${value} out of range for Intl options property ${name}`);
}

function isOneOf(value, words) {
  return !includes(value, " ") && includes(` ${words} `, ` ${value} `);
}

/** `allowed` is a pattern, or words with spaces between them. */
export function checked(name, value, allowed) {
  if (typeof allowed === "string" ? isOneOf(value, allowed) : exec(allowed, value)) return value;
  throw outOfRange(name, value);
}

export function stringOption(options, name, allowed, fallback) {
  const value = options[name];
  return value === undefined ? fallback : checked(name, `${value}`, allowed);
}

export function booleanOption(options, name) {
  const value = options[name];
  return value === undefined ? undefined : !!value;
}

export function numberOption(options, name, minimum, maximum, fallback) {
  const value = options[name];
  if (value === undefined) return fallback;
  const number = +value;
  if (number >= minimum && number <= maximum) return Math.floor(number);
  throw new RangeError(`${name} value is out of range.`);
}

/** A copy without the undefined properties, as resolvedOptions gives. */
export function definedOnly(object) {
  const copy = {};
  const names = keys(object);
  for (let i = 0; i < names.length; i++) if (object[names[i]] !== undefined) copy[names[i]] = object[names[i]];
  return copy;
}
