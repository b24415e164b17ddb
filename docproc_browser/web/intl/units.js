// https://tc39.es/ecma402/#sec-measurement-unit-identifiers
import { split, wordSet } from "../webidl/intrinsics.js";

export const UNITS = wordSet(
  "acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare hour " +
    "inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian " +
    "milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit " +
    "terabyte week yard year",
);

export function isUnit(text) {
  const names = split(text, "-per-");
  return names.length <= 2 && names[0] in UNITS && names[names.length - 1] in UNITS;
}
