// https://tc39.es/ecma402/#numberformat-objects
import { host, load } from "../host.js";
import { toUpperCase } from "../webidl/intrinsics.js";
import { NOTATIONS, decimalString, digitSkeleton, rangeEnd, readCompactDisplay, readDigitOptions } from "./digits.js";
import { exposeCallableService, resolveLocale } from "./locales.js";
import { KEYWORD_VALUE, WIDTHS, checked, definedOnly, optionsObject, outOfRange, stringOption } from "./options.js";

const UNIT_WIDTHS = {
  code: "iso-code",
  symbol: "short",
  narrowSymbol: "narrow",
  name: "full-name",
  long: "full-name",
  short: "short",
  narrow: "narrow",
};
const GROUPINGS = { always: "on-aligned", auto: "auto", min2: "min2", false: "off" };
const SIGNS = { auto: "", always: "-always", exceptZero: "-except-zero", negative: "-negative" };

export class NumberFormatter {
  #tag;
  #resolved;
  #skeleton;
  #format;

  constructor(locales, options) {
    options = optionsObject(options);
    const found = resolveLocale(locales, options, "nu", [stringOption(options, "numberingSystem", KEYWORD_VALUE)]);
    const style = readStyle(options);
    const notation = stringOption(options, "notation", NOTATIONS, "standard");
    const isMoney = style.style === "currency" && notation === "standard";
    const fewest = isMoney ? host("intl.currency_digits", style.currency) : 0;
    const most = isMoney || style.style === "percent" ? fewest : 3;
    const { digits, rounding } = readDigitOptions(options, fewest, most, notation);
    this.#tag = found.tag;
    this.#resolved = {
      locale: found.locale,
      numberingSystem: found.nu,
      ...style,
      ...digits,
      useGrouping: readGrouping(options, notation === "compact" ? "min2" : "auto"),
      notation,
      compactDisplay: readCompactDisplay(options, notation),
      signDisplay: stringOption(options, "signDisplay", "auto never always exceptZero negative", "auto"),
      ...rounding,
    };
    this.#skeleton = skeletonOf(this.#resolved);
  }

  get format() {
    return (this.#format ??= (value) => this.#write(decimalString(value), null, false));
  }
  formatToParts(value) {
    return this.#write(decimalString(value), null, true);
  }
  formatRange(start, end) {
    return this.#write(rangeEnd(start), rangeEnd(end), false);
  }
  formatRangeToParts(start, end) {
    return this.#write(rangeEnd(start), rangeEnd(end), true);
  }
  resolvedOptions() {
    return definedOnly(this.#resolved);
  }

  #write(start, end, inParts) {
    return host("intl.format_number", this.#tag, this.#skeleton, start, end, inParts);
  }
}

export const NumberFormat = exposeCallableService("NumberFormat", NumberFormatter);

function readStyle(options) {
  const style = stringOption(options, "style", "decimal percent currency unit", "decimal");
  const currency = stringOption(options, "currency", /^[a-z]{3}$/i);
  const currencyDisplay = stringOption(options, "currencyDisplay", "code symbol narrowSymbol name", "symbol");
  const currencySign = stringOption(options, "currencySign", "standard accounting", "standard");
  const unit = stringOption(options, "unit", /^[a-z-]+$/);
  const unitDisplay = stringOption(options, "unitDisplay", WIDTHS, "short");
  if (unit !== undefined && !load("intl/units.js").isUnit(unit)) throw outOfRange("unit", unit);
  if (style === "currency") {
    if (currency === undefined) throw new TypeError("Currency code is required with currency style.");
    return { style, currency: toUpperCase(currency), currencyDisplay, currencySign };
  }
  if (style !== "unit") return { style };
  if (unit === undefined) throw new TypeError("Unit is required with unit style.");
  return { style, unit, unitDisplay };
}

function readGrouping(options, fallback) {
  const value = options.useGrouping;
  if (value === undefined || value === "true" || value === "false") return fallback;
  if (value === true) return "always";
  return value ? checked("useGrouping", `${value}`, "min2 auto always") : false;
}

function skeletonOf(resolved) {
  const { style, signDisplay } = resolved;
  let skeleton = `${digitSkeleton(resolved)} group-${GROUPINGS[resolved.useGrouping]}`;
  if (signDisplay === "never") skeleton += " sign-never";
  else if (resolved.currencySign === "accounting") skeleton += ` sign-accounting${SIGNS[signDisplay]}`;
  else if (signDisplay !== "auto") skeleton += ` sign${SIGNS[signDisplay]}`;
  if (style === "decimal") return skeleton;
  if (style === "percent") return `${skeleton} percent scale/100`;
  return `${skeleton} ${style}/${resolved[style]} unit-width-${UNIT_WIDTHS[resolved[`${style}Display`]]}`;
}
