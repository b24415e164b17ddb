// The digits that NumberFormat and PluralRules keep, and how ICU's skeletons say so.
// https://tc39.es/ecma402/#sec-setnfdigitoptions
import { exec, slice, trim } from "../webidl/intrinsics.js";
import { checked, numberOption, stringOption } from "./options.js";

export const NOTATIONS = "standard scientific engineering compact";

const INCREMENTS = "1 2 5 10 20 25 50 100 200 250 500 1000 2000 2500 5000";
const ROUNDING_MODES = {
  ceil: "ceiling",
  floor: "floor",
  expand: "up",
  trunc: "down",
  halfCeil: "half-ceiling",
  halfFloor: "half-floor",
  halfExpand: "half-up",
  halfTrunc: "half-down",
  halfEven: "half-even",
};
const MODE_NAMES = Object.keys(ROUNDING_MODES).join(" ");
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const { max, min } = Math;

/** Gives the resolved options in the two groups that resolvedOptions lists apart. */
export function readDigitOptions(options, fewestDecimals, mostDecimals, notation) {
  const minimumIntegerDigits = numberOption(options, "minimumIntegerDigits", 1, 21, 1);
  const roundingIncrement = numberOption(options, "roundingIncrement", 1, 5000, 1);
  const roundingMode = stringOption(options, "roundingMode", MODE_NAMES, "halfExpand");
  let roundingPriority = stringOption(options, "roundingPriority", "auto morePrecision lessPrecision", "auto");
  const trailingZeroDisplay = stringOption(options, "trailingZeroDisplay", "auto stripIfInteger", "auto");
  const hasSignificant =
    options.minimumSignificantDigits !== undefined || options.maximumSignificantDigits !== undefined;
  const hasFraction = options.minimumFractionDigits !== undefined || options.maximumFractionDigits !== undefined;

  let fraction, significant;
  if (roundingPriority === "auto" && notation === "compact" && !hasSignificant && !hasFraction) {
    fraction = [0, 0];
    significant = [1, 2];
    roundingPriority = "morePrecision";
  } else {
    if (roundingPriority !== "auto" || hasSignificant) significant = readSignificantDigits(options);
    if (roundingPriority !== "auto" || !hasSignificant)
      fraction = readFractionDigits(options, fewestDecimals, mostDecimals);
  }
  if (roundingIncrement !== 1) {
    checked("roundingIncrement", `${roundingIncrement}`, INCREMENTS);
    if (significant) throw new TypeError("RoundingType is not fractionDigits");
    if (fraction[0] !== fraction[1]) throw new RangeError("maximumFractionDigits value is out of range.");
  }
  return {
    digits: {
      minimumIntegerDigits,
      minimumFractionDigits: fraction?.[0],
      maximumFractionDigits: fraction?.[1],
      minimumSignificantDigits: significant?.[0],
      maximumSignificantDigits: significant?.[1],
    },
    rounding: { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay },
  };
}

function readSignificantDigits(options) {
  const fewest = numberOption(options, "minimumSignificantDigits", 1, 21, 1);
  return [fewest, numberOption(options, "maximumSignificantDigits", fewest, 21, 21)];
}

function readFractionDigits(options, defaultFewest, defaultMost) {
  const fewest = numberOption(options, "minimumFractionDigits", 0, 100);
  const most = numberOption(options, "maximumFractionDigits", fewest ?? 0, 100, max(defaultMost, fewest ?? 0));
  return [fewest ?? min(defaultFewest, most), most];
}

export function readCompactDisplay(options, notation) {
  const display = stringOption(options, "compactDisplay", "short long", "short");
  return notation === "compact" ? display : undefined;
}

/** The part of a skeleton that stands for resolved digit, rounding and notation options. */
export function digitSkeleton(resolved) {
  const { notation, minimumIntegerDigits, roundingMode, trailingZeroDisplay } = resolved;
  let skeleton = precision(resolved) + (trailingZeroDisplay === "auto" ? "" : "/w");
  skeleton += ` rounding-mode-${ROUNDING_MODES[roundingMode]}`;
  if (minimumIntegerDigits > 1) skeleton += ` integer-width/*${"0".repeat(minimumIntegerDigits)}`;
  if (notation === "compact") return `${skeleton} compact-${resolved.compactDisplay}`;
  return notation === "standard" ? skeleton : `${skeleton} ${notation}`;
}

function precision(resolved) {
  const { minimumFractionDigits: fewest, maximumFractionDigits: most, roundingIncrement, roundingPriority } = resolved;
  if (roundingIncrement !== 1) {
    const digits = `${roundingIncrement}`.padStart(most + 1, "0");
    return `precision-increment/${most === 0 ? digits : `${slice(digits, 0, -most)}.${slice(digits, -most)}`}`;
  }
  const significant = placeholders("@", resolved.minimumSignificantDigits, resolved.maximumSignificantDigits);
  if (most === undefined) return significant;
  const fraction = `.${placeholders("0", fewest, most)}`;
  if (roundingPriority === "auto") return fraction;
  return `${fraction}/${significant}${roundingPriority === "morePrecision" ? "r" : "s"}`;
}

function placeholders(required, fewest = 0, most = 0) {
  return required.repeat(fewest).padEnd(most, "#");
}

/** A value as ICU reads numbers. Strings and BigInts keep all their digits. */
export function decimalString(value) {
  if (typeof value === "object" && value !== null) value = value.valueOf?.() ?? value;
  if (typeof value === "bigint") return `${value}`;
  const number = +value;
  if (number === 0) return 1 / number < 0 ? "-0" : "0";
  const isExact = typeof value === "string" && number - number === 0 && exec(DECIMAL, trim(value));
  return isExact ? trim(value) : `${number}`;
}

export function rangeEnd(value) {
  if (value === undefined) throw new TypeError("Invalid range : undefined");
  const text = decimalString(value);
  if (text === "NaN") throw new RangeError("Invalid range : NaN");
  return text;
}
