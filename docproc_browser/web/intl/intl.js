// https://tc39.es/ecma402/#intl-object
import { host, load } from "../host.js";
import { defineProperty, keys, wordSet } from "../webidl/intrinsics.js";

const CONSTRUCTORS = {
  Collator: "collator",
  DateTimeFormat: "date-time-format",
  DisplayNames: "display-names",
  DurationFormat: "duration-format",
  ListFormat: "list-format",
  Locale: "locale",
  NumberFormat: "number-format",
  PluralRules: "plural-rules",
  RelativeTimeFormat: "relative-time-format",
  Segmenter: "segmenter",
};

/** @global */
export const Intl = {};

function define(name, value) {
  defineProperty(Intl, name, { __proto__: null, value, writable: true, configurable: true });
  return value;
}

function getCanonicalLocales(locales) {
  return load("intl/locales.js").canonicalLocales(locales);
}

function supportedValuesOf(key) {
  key = `${key}`;
  if (key === "unit") return keys(load("intl/units.js").UNITS);
  if (key in wordSet("calendar collation currency numberingSystem timeZone")) return host("intl.supported_values", key);
  throw new RangeError(`Invalid key : ${key}`);
}

define("getCanonicalLocales", getCanonicalLocales);
define("supportedValuesOf", supportedValuesOf);
defineProperty(Intl, Symbol.toStringTag, { __proto__: null, value: "Intl", configurable: true });
const names = keys(CONSTRUCTORS);
for (let i = 0; i < names.length; i++) {
  const name = names[i];
  defineProperty(Intl, name, {
    __proto__: null,
    get: () => load(`intl/${CONSTRUCTORS[name]}.js`)[name],
    set: (replacement) => define(name, replacement),
    configurable: true,
  });
}
