// The fields of a date as DateTimeFormat's options name them, and as CLDR's patterns spell them.
// https://unicode.org/reports/tr35/tr35-dates.html#Date_Field_Symbol_Table
import { exec, hasOwn, keys, replaceAll } from "../webidl/intrinsics.js";
import { numberOption, outOfRange } from "./options.js";

const numbers = (letter) => ({ numeric: letter, "2-digit": letter + letter });
const words = (letter, short) => ({ short, long: letter.repeat(4), narrow: letter.repeat(5) });

const SYMBOLS = {
  weekday: words("E", "E"),
  era: words("G", "G"),
  year: numbers("y"),
  month: { ...numbers("M"), ...words("M", "MMM") },
  day: numbers("d"),
  dayPeriod: words("B", "B"),
  hour: numbers("j"),
  minute: numbers("m"),
  second: numbers("s"),
  fractionalSecondDigits: { 1: "S", 2: "SS", 3: "SSS" },
  timeZoneName: {
    short: "z",
    long: "zzzz",
    shortOffset: "O",
    longOffset: "OOOO",
    shortGeneric: "v",
    longGeneric: "vvvv",
  },
};
const NAMES = keys(SYMBOLS);
// Patterns have several letters for some fields.
const RUNS = [/[Ec]+/, /G+/, /y+/, /[ML]+/, /d+/, /[Bb]+/, /[hHkK]+/, /m+/, /s+/, /S+/, /[zOv]+/];
const HOUR_CYCLES = { K: "h11", h: "h12", H: "h23", k: "h24" };

export function skeletonFromOptions(options) {
  let skeleton = "";
  for (let i = 0; i < NAMES.length; i++) {
    const name = NAMES[i];
    const value = name === "fractionalSecondDigits" ? numberOption(options, name, 1, 3) : options[name];
    if (value === undefined) continue;
    if (!hasOwn(SYMBOLS[name], value)) throw outOfRange(name, value);
    skeleton += SYMBOLS[name][value];
  }
  return skeleton;
}

/** The `hourCycle` of a pattern, if it has an hour, and the options that its fields stand for. */
export function describePattern(pattern) {
  const letters = replaceAll(pattern, /'[^']*'/g, "");
  const components = {};
  for (let i = 0; i < NAMES.length; i++) {
    const run = exec(RUNS[i], letters)?.[0];
    if (run !== undefined) components[NAMES[i]] = optionFor(NAMES[i], run);
  }
  return { components, hourCycle: HOUR_CYCLES[exec(/[hHkK]/, letters)?.[0]] };
}

function optionFor(name, run) {
  if (name === "fractionalSecondDigits") return run.length;
  const symbols = SYMBOLS[name];
  const matches = (value) => (name === "timeZoneName" ? symbols[value] === run : symbols[value].length === run.length);
  return keys(symbols).find(matches) ?? ("short" in symbols ? "short" : "numeric");
}
