// https://tc39.es/ecma402/#durationformat-objects
import { host } from "../host.js";
import { exec, join, push, slice, split } from "../webidl/intrinsics.js";
import { ListFormat } from "./list-format.js";
import { exposeService, resolveLocale } from "./locales.js";
import { NumberFormatter } from "./number-format.js";
import {
  KEYWORD_VALUE,
  WIDTHS,
  definedOnly,
  numberOption,
  optionsObject,
  outOfRange,
  stringOption,
} from "./options.js";

const UNITS = split("years months weeks days hours minutes seconds milliseconds microseconds nanoseconds", " ");
const HOURS = 4;
const MINUTES = 5;
const SECONDS = 6;
const { BigInt } = globalThis;

const isNumeric = (style) => style === "numeric" || style === "2-digit";

/** https://tc39.es/ecma402/#sec-getdurationunitoptions */
function readUnitOptions(options, baseStyle) {
  const resolved = {};
  let previous;
  for (let i = 0; i < UNITS.length; i++) {
    const unit = UNITS[i];
    const allowed = WIDTHS + (i >= HOURS ? " numeric" : "") + (i >= HOURS && i <= SECONDS ? " 2-digit" : "");
    let style = stringOption(options, unit, allowed);
    const continuesClock = isNumeric(previous) && (i === MINUTES || i === SECONDS);
    const isFraction = i > SECONDS && (style === "numeric" || isNumeric(previous));
    const isShown = !isFraction && (style !== undefined || continuesClock || (baseStyle === "digital" && i >= HOURS));
    if (isNumeric(previous) && !isNumeric((style ??= "numeric"))) throw outOfRange(unit, style);
    style ??= baseStyle !== "digital" ? baseStyle : i >= HOURS ? "numeric" : "short";
    resolved[unit] = previous = continuesClock ? "2-digit" : style;
    resolved[`${unit}Display`] = stringOption(options, `${unit}Display`, "auto always", isShown ? "always" : "auto");
  }
  return resolved;
}

function readDuration(duration) {
  if (Object(duration) !== duration)
    throw new (typeof duration === "string" ? RangeError : TypeError)("Invalid duration");
  const given = UNITS.map((unit) => duration[unit]);
  if (given.every((value) => value === undefined)) throw new TypeError("Invalid duration");
  const values = given.map((value = 0) => +value);
  const isNegative = values.some((value) => value < 0);
  if (!values.every(Number.isInteger) || (isNegative && values.some((value) => value > 0)))
    throw new RangeError("Invalid duration");
  return { amounts: values.map(Math.abs), isNegative };
}

/** The amount of one unit as an exact decimal, with all the smaller units as its fraction. */
function withFraction(amounts, index) {
  let total = 0n;
  for (let i = index; i < amounts.length; i++) total = total * 1000n + BigInt(amounts[i]);
  return `${total}e-${3 * (amounts.length - 1 - index)}`;
}

export class DurationFormat {
  #tag;
  #resolved;

  constructor(locales = undefined, options = undefined) {
    options = optionsObject(options);
    const found = resolveLocale(locales, options, "nu", [stringOption(options, "numberingSystem", KEYWORD_VALUE)]);
    const style = stringOption(options, "style", `${WIDTHS} digital`, "short");
    this.#tag = found.tag;
    this.#resolved = {
      locale: found.locale,
      numberingSystem: found.nu,
      style,
      ...readUnitOptions(options, style),
      fractionalDigits: numberOption(options, "fractionalDigits", 0, 9),
    };
  }

  format(duration) {
    return textOf(this.#parts(duration));
  }
  formatToParts(duration) {
    return this.#parts(duration);
  }
  resolvedOptions() {
    return definedOnly(this.#resolved);
  }

  #parts(duration) {
    const groups = this.#groups(readDuration(duration));
    const { style } = this.#resolved;
    const list = new ListFormat(this.#tag, { type: "unit", style: style === "digital" ? "short" : style });
    let next = 0;
    return list.formatToParts(groups.map(textOf)).flatMap((part) => (part.type === "element" ? groups[next++] : part));
  }

  /** The parts of each item of the list. The units of a clock make one item. */
  #groups({ amounts, isNegative }) {
    const resolved = this.#resolved;
    const isShown = (i, amount) => +amount !== 0 || resolved[`${UNITS[i]}Display`] === "always";
    const groups = [];
    let clock = null;
    for (let i = 0; i < UNITS.length; i++) {
      const hasFraction = i >= SECONDS && resolved[UNITS[i + 1]] === "numeric";
      const amount = hasFraction ? withFraction(amounts, i) : amounts[i];
      if (isShown(i, amount) || (i === MINUTES && clock && isShown(SECONDS, withFraction(amounts, SECONDS)))) {
        const parts = this.#unitParts(i, `${isNegative && groups.length === 0 ? "-" : ""}${amount}`, hasFraction);
        if (clock) push(clock, { type: "literal", value: this.#timeSeparator() }, ...parts);
        else push(groups, parts);
        if (isNumeric(resolved[UNITS[i]])) clock ??= parts;
      }
      if (hasFraction) break;
    }
    return groups;
  }

  #unitParts(index, amount, hasFraction) {
    const { [UNITS[index]]: style, fractionalDigits } = this.#resolved;
    const unit = slice(UNITS[index], 0, -1);
    const options = isNumeric(style)
      ? { useGrouping: false, minimumIntegerDigits: style === "2-digit" ? 2 : 1 }
      : { style: "unit", unit, unitDisplay: style };
    if (hasFraction) {
      options.minimumFractionDigits = fractionalDigits ?? 0;
      options.maximumFractionDigits = fractionalDigits ?? 9;
      options.roundingMode = "trunc";
    }
    return new NumberFormatter(this.#tag, options).formatToParts(amount).map((part) => ({ ...part, unit }));
  }

  #timeSeparator() {
    return exec(/m([.:])s/, host("intl.pattern_for_skeleton", this.#tag, "ms", "h23"))?.[1] ?? ":";
  }
}

function textOf(parts) {
  return join(
    parts.map((part) => part.value),
    "",
  );
}

exposeService(DurationFormat);
