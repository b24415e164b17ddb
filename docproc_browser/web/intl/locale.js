// https://tc39.es/ecma402/#locale-objects
import { host } from "../host.js";
import { apply, defineProperty, indexOf, keys, push } from "../webidl/intrinsics.js";
import { canonicalTag } from "./locales.js";
import { KEYWORD_VALUE, booleanOption, optionsObject, stringOption } from "./options.js";

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"];

// Each option, which is also a property: the subtag or keyword that it stands for, and its allowed values.
const OPTIONS = {
  language: ["language", /^([a-z]{2,3}|[a-z]{5,8})$/i],
  script: ["script", /^[a-z]{4}$/i],
  region: ["region", /^([a-z]{2}|\d{3})$/i],
  variants: ["variants", /^([a-z\d]{5,8}|\d[a-z\d]{3})(-([a-z\d]{5,8}|\d[a-z\d]{3}))*$/i],
  calendar: ["ca", KEYWORD_VALUE],
  collation: ["co", KEYWORD_VALUE],
  firstDayOfWeek: ["fw", /^([0-7]|[a-z\d]{3,8})$/i],
  hourCycle: ["hc", "h11 h12 h23 h24"],
  caseFirst: ["kf", "upper lower false"],
  numberingSystem: ["nu", KEYWORD_VALUE],
};
const NAMES = keys(OPTIONS);

/** The tag of a Locale, and undefined for any other value. */
export let tagOf;

export class Locale {
  #parts;

  static {
    tagOf = (value) => (Object(value) === value && #parts in value ? value.#parts.tag : undefined);
    for (let i = 0; i < NAMES.length; i++) {
      const key = OPTIONS[NAMES[i]][0];
      defineProperty(this.prototype, NAMES[i], {
        __proto__: null,
        get() {
          return this.#parts[key] || undefined;
        },
        configurable: true,
      });
    }
    defineProperty(this.prototype, Symbol.toStringTag, { __proto__: null, value: "Intl.Locale", configurable: true });
  }

  constructor(tag, options = undefined) {
    const call = ["intl.locale_parts", canonicalTag(tag)];
    options = optionsObject(options);
    for (let i = 0; i < NAMES.length; i++) {
      const { 0: key, 1: allowed } = OPTIONS[NAMES[i]];
      const value = stringOption(options, NAMES[i], allowed);
      if (value !== undefined) push(call, key, key === "fw" && value.length === 1 ? WEEKDAYS[value] : value);
    }
    const numeric = booleanOption(options, "numeric");
    if (numeric !== undefined) push(call, "kn", `${numeric}`);
    this.#parts = { __proto__: null, ...apply(host, undefined, call) };
  }

  get baseName() {
    return this.#parts.baseName;
  }
  get numeric() {
    return this.#parts.kn === "";
  }
  maximize() {
    return new Locale(host("intl.with_likely_subtags", this.#parts.tag, true));
  }
  minimize() {
    return new Locale(host("intl.with_likely_subtags", this.#parts.tag, false));
  }
  toString() {
    return this.#parts.tag;
  }

  getCalendars() {
    return this.#preferred("ca", "calendars");
  }
  getCollations() {
    return this.#preferred("co", "collations");
  }
  getHourCycles() {
    return this.#preferred("hc", "hourCycles");
  }
  getNumberingSystems() {
    return this.#preferred("nu", "numberingSystems");
  }
  getTimeZones() {
    return this.#information().timeZones ?? undefined;
  }
  getTextInfo() {
    return this.#information().textInfo;
  }
  getWeekInfo() {
    const week = this.#information().weekInfo;
    const chosen = indexOf(WEEKDAYS, this.#parts.fw, 1);
    return chosen < 0 ? week : { ...week, firstDay: chosen };
  }

  #information() {
    return host("intl.locale_information", this.#parts.tag);
  }
  #preferred(key, name) {
    return this.#parts[key] ? [this.#parts[key]] : this.#information()[name];
  }
}
