// https://tc39.es/ecma402/#intl-displaynames-objects
import { host } from "../host.js";
import { exposeService, resolveLocale } from "./locales.js";
import { KEYWORD_VALUE, WIDTHS, checked, definedOnly, optionsObject, stringOption } from "./options.js";

// Chromium, unlike the standard, minds the case of regions, scripts and calendars.
const CODES = {
  language: /^\w+(-\w{2,})*$/,
  region: /^([a-z]{2}|\d{3})$/i,
  script: /^[a-z]{4}$/i,
  currency: /^[a-z]{3}$/i,
  calendar: KEYWORD_VALUE,
  dateTimeField: "era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName",
};

export class DisplayNames {
  #resolved;

  constructor(locales, options) {
    options = optionsObject(options);
    const { locale } = resolveLocale(locales, options);
    const style = stringOption(options, "style", WIDTHS, "long");
    const type = stringOption(options, "type", "language region script currency calendar dateTimeField");
    if (type === undefined) throw new TypeError("invalid_argument");
    const fallback = stringOption(options, "fallback", "code none", "code");
    const display = stringOption(options, "languageDisplay", "dialect standard", "dialect");
    this.#resolved = { locale, style, type, fallback, languageDisplay: type === "language" ? display : undefined };
  }

  of(code) {
    const { locale, style, type, fallback, languageDisplay } = this.#resolved;
    code = checked("code", `${code}`, CODES[type]);
    const dialects = languageDisplay === "dialect";
    return host("intl.display_name", locale, type, style, dialects, fallback === "code", code) ?? undefined;
  }
  resolvedOptions() {
    return definedOnly(this.#resolved);
  }
}

exposeService(DisplayNames);
