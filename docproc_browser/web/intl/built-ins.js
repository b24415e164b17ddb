// The locale-sensitive methods of the language's own types. https://tc39.es/ecma402/#locale-sensitive-functions
import { host, load } from "../host.js";
import {
  NativeDate,
  call,
  create,
  keys,
  getPrototypeOf,
  split,
  toLowerCase,
  toUpperCase,
} from "../webidl/intrinsics.js";

const MAX_REMEMBERED = 64;
const PLAIN = Object.prototype;
const { getTime } = NativeDate.prototype;
const { valueOf: numberValue } = Number.prototype;
const { valueOf: bigIntValue } = getPrototypeOf(0n);

/** A string that stands for the arguments, or null unless they are so plain that equal strings mean equal results. */
function fingerprint(locales, options) {
  if (locales !== undefined && typeof locales !== "string") return null;
  let text = locales === undefined ? "" : `${locales.length}:${locales}`;
  if (options === undefined) return text;
  if (options === null || getPrototypeOf(options) !== PLAIN) return null;
  const names = keys(options);
  for (let i = 0; i < names.length; i++) {
    const value = options[names[i]];
    const type = typeof value;
    if (type === "object" || type === "function" || type === "symbol") return null;
    text += `\n${names[i]} ${type} ${value}`;
  }
  return text;
}

/** These methods are called in loops with the same arguments, and reading options costs more than formatting. */
function remembering(make) {
  let made = create(null);
  let count = 0;
  return (locales, options) => {
    const key = fingerprint(locales, options);
    if (key === null) return make(locales, options);
    if (made[key] === undefined && ++count > MAX_REMEMBERED) {
      made = create(null);
      count = 1;
    }
    return (made[key] ??= make(locales, options));
  };
}

const numberWriter = remembering(
  (locales, options) => new (load("intl/number-format.js").NumberFormatter)(locales, options).format,
);
const comparer = remembering(
  (locales, options) => new (load("intl/collator.js").StringComparer)(locales, options).compare,
);

function dateMethod(purpose) {
  const planner = remembering((locales, options) => {
    const { PURPOSES, planFormat } = load("intl/date-time-format.js");
    return planFormat(locales, options, PURPOSES[purpose]);
  });
  return (date, locales, options) => {
    const time = call(getTime, date);
    if (time !== time) return "Invalid Date";
    return load("intl/date-time-format.js").formatDate(planner(locales, options), time, false);
  };
}

const writeDateAndTime = dateMethod("dateAndTime");
const writeDate = dateMethod("date");
const writeTime = dateMethod("time");

function receiverText(value) {
  if (value == null) throw new TypeError("String.prototype method called on null or undefined");
  return `${value}`;
}

function changeCase(text, locales, upper) {
  const tag = locales === undefined ? undefined : load("intl/locales.js").canonicalLocales(locales)[0];
  const language = split(tag ?? "", "-")[0];
  // Only these languages have rules of their own.
  if (language === "az" || language === "el" || language === "lt" || language === "tr")
    return host("intl.change_case", language, text, upper);
  return upper ? toUpperCase(text) : toLowerCase(text);
}

/** @partial Number */
export class LocalizedNumber {
  toLocaleString(locales, options) {
    return numberWriter(locales, options)(call(numberValue, this));
  }
}

/** @partial BigInt */
export class LocalizedBigInt {
  toLocaleString(locales, options) {
    return numberWriter(locales, options)(call(bigIntValue, this));
  }
}

/** @partial Date */
export class LocalizedDate {
  toLocaleString(locales, options) {
    return writeDateAndTime(this, locales, options);
  }
  toLocaleDateString(locales, options) {
    return writeDate(this, locales, options);
  }
  toLocaleTimeString(locales, options) {
    return writeTime(this, locales, options);
  }
}

/** @partial String */
export class LocalizedString {
  localeCompare(other, locales, options) {
    return comparer(locales, options)(receiverText(this), other);
  }
  toLocaleLowerCase(locales) {
    return changeCase(receiverText(this), locales, false);
  }
  toLocaleUpperCase(locales) {
    return changeCase(receiverText(this), locales, true);
  }
}

/** @partial Array */
export class LocalizedArray {
  toLocaleString(locales, options) {
    let text = "";
    for (let i = 0; i < this.length; i++)
      text += `${i > 0 ? "," : ""}${this[i]?.toLocaleString(locales, options) ?? ""}`;
    return text;
  }
}
