// https://tc39.es/ecma402/#pluralrules-objects
import { host } from "../host.js";
import { NOTATIONS, decimalString, digitSkeleton, rangeEnd, readCompactDisplay, readDigitOptions } from "./digits.js";
import { exposeService, resolveLocale } from "./locales.js";
import { definedOnly, optionsObject, stringOption } from "./options.js";

export class PluralRules {
  #tag;
  #resolved;
  #skeleton;

  constructor(locales = undefined, options = undefined) {
    options = optionsObject(options);
    const { locale, tag } = resolveLocale(locales, options);
    const type = stringOption(options, "type", "cardinal ordinal", "cardinal");
    const notation = stringOption(options, "notation", NOTATIONS, "standard");
    const compactDisplay = readCompactDisplay(options, notation);
    const { digits, rounding } = readDigitOptions(options, 0, 3, notation);
    this.#tag = tag;
    this.#resolved = { locale, type, notation, compactDisplay, ...digits, pluralCategories: undefined, ...rounding };
    this.#skeleton = digitSkeleton(this.#resolved);
  }

  select(value) {
    return this.#category(decimalString(value), null);
  }
  selectRange(start, end) {
    return this.#category(rangeEnd(start), rangeEnd(end));
  }
  resolvedOptions() {
    const pluralCategories = host("intl.plural_categories", this.#tag, this.#resolved.type === "ordinal");
    return definedOnly({ ...this.#resolved, pluralCategories });
  }

  #category(start, end) {
    return host("intl.plural_category", this.#tag, this.#resolved.type === "ordinal", this.#skeleton, start, end);
  }
}

exposeService(PluralRules);
