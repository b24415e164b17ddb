// https://tc39.es/ecma402/#collator-objects
import { host } from "../host.js";
import { exposeCallableService, resolveLocale } from "./locales.js";
import { KEYWORD_VALUE, booleanOption, optionsObject, stringOption } from "./options.js";

// Sorting compares each string many times, so ICU is asked once for its sort key. All collators share the keys,
// because pages make a new one for each comparison: a.localeCompare(b, undefined, { numeric: true }).
const MAX_CACHED_BYTES = 8_000_000;
const ENTRY_BYTES = 100;
const keysByOrder = new Map();
let cachedBytes = 0;

function sortKeysFor(order) {
  if (!keysByOrder.has(order)) keysByOrder.set(order, new Map());
  return keysByOrder.get(order);
}

function remember(sortKeys, text, key) {
  cachedBytes += ENTRY_BYTES + text.length + key.length;
  if (cachedBytes > MAX_CACHED_BYTES) {
    keysByOrder.forEach((keys) => keys.clear());
    cachedBytes = 0;
  }
  sortKeys.set(text, key);
  return key;
}

function comparison(tag, sensitivity, ignorePunctuation) {
  const sortKeys = sortKeysFor(`${tag} ${sensitivity} ${ignorePunctuation}`);
  const newKey = (text) => remember(sortKeys, text, host("intl.sort_key", tag, sensitivity, ignorePunctuation, text));
  return (first, second) => {
    const a = sortKeys.get((first = `${first}`)) ?? newKey(first);
    const b = sortKeys.get((second = `${second}`)) ?? newKey(second);
    return a < b ? -1 : a === b ? 0 : 1;
  };
}

export class StringComparer {
  #found;
  #usage;
  #sensitivity;
  #ignorePunctuation;
  #compare;

  constructor(locales, options) {
    options = optionsObject(options);
    this.#usage = stringOption(options, "usage", "sort search", "sort");
    const collation = stringOption(options, "collation", KEYWORD_VALUE);
    const numeric = booleanOption(options, "numeric");
    const caseFirst = stringOption(options, "caseFirst", "upper lower false");
    const values = [collation, numeric === undefined ? undefined : `${numeric}`, caseFirst];
    this.#found = resolveLocale(locales, options, "co kn kf", values);
    this.#sensitivity = stringOption(options, "sensitivity", "base accent case variant", "variant");
    this.#ignorePunctuation = booleanOption(options, "ignorePunctuation");
  }

  get compare() {
    if (this.#compare === undefined) {
      const { tag } = this.#found;
      const forUsage = this.#usage === "sort" ? tag : host("intl.locale_parts", tag, "co", "search").tag;
      this.#compare = comparison(forUsage, this.#sensitivity, this.#ignorePunctuation);
    }
    return this.#compare;
  }

  resolvedOptions() {
    const { locale, tag, co, kn } = this.#found;
    const defaults = host("intl.collation_defaults", tag);
    return {
      // Chromium, unlike the standard, also names a collation that an option chose.
      locale: co === undefined ? locale : host("intl.locale_parts", locale, "co", co).tag,
      usage: this.#usage,
      sensitivity: this.#sensitivity,
      ignorePunctuation: this.#ignorePunctuation ?? defaults.ignorePunctuation,
      collation: co ?? "default",
      numeric: kn === "",
      caseFirst: defaults.caseFirst,
    };
  }
}

export const Collator = exposeCallableService("Collator", StringComparer);
