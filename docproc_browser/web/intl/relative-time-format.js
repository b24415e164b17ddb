// https://tc39.es/ecma402/#relativetimeformat-objects
import { host } from "../host.js";
import { exec } from "../webidl/intrinsics.js";
import { decimalString } from "./digits.js";
import { exposeService, resolveLocale } from "./locales.js";
import { KEYWORD_VALUE, WIDTHS, optionsObject, stringOption } from "./options.js";

const UNIT = /^(year|quarter|month|week|day|hour|minute|second)s?$/;

export class RelativeTimeFormat {
  #tag;
  #resolved;

  constructor(locales = undefined, options = undefined) {
    options = optionsObject(options);
    const found = resolveLocale(locales, options, "nu", [stringOption(options, "numberingSystem", KEYWORD_VALUE)]);
    this.#tag = found.tag;
    this.#resolved = {
      locale: found.locale,
      style: stringOption(options, "style", WIDTHS, "long"),
      numeric: stringOption(options, "numeric", "always auto", "always"),
      numberingSystem: found.nu,
    };
  }

  format(value, unit) {
    return this.#write(+value, unit, false);
  }
  formatToParts(value, unit) {
    return this.#write(+value, unit, true);
  }
  resolvedOptions() {
    return { ...this.#resolved };
  }

  #write(value, unit, inParts) {
    if (value - value !== 0) throw new RangeError("Value need to be finite number for Intl.RelativeTimeFormat");
    const singular = exec(UNIT, `${unit}`)?.[1];
    if (singular === undefined) throw new RangeError(`Invalid unit argument for format() '${unit}'`);
    const { style, numeric } = this.#resolved;
    return host(
      "intl.format_relative_time",
      this.#tag,
      style,
      numeric === "always",
      decimalString(value),
      singular,
      inParts,
    );
  }
}

exposeService(RelativeTimeFormat);
