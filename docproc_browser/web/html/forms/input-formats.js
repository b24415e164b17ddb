// The values of typed inputs. https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
import { ATTRIBUTES } from "../../dom/fields.js";
import { NativeDate } from "../../webidl/intrinsics.js";
import { typeOf, valueOf } from "./input.js";

const DAY = 86_400_000;
const WEEK = 7 * DAY;
const FIRST_MONDAY = -3 * DAY;

const iso = (time) => new NativeDate(time).toISOString();
const parseFloating = (text) => (/^-?(?:\d+|\d*\.\d+)(?:e[-+]?\d+)?$/i.test(text) && isFinite(text) ? +text : NaN);

function parseDate(text) {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? NativeDate.parse(text) : NaN;
  return !isNaN(time) && iso(time).startsWith(text) ? time : NaN;
}

function parseTime(text) {
  return /^(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?$/.test(text)
    ? NativeDate.parse(`1970-01-01T${text}Z`)
    : NaN;
}

const formatDate = (time) => iso(time).slice(0, 10);
const formatTime = (time) =>
  iso(time)
    .slice(11, 23)
    .replace(/(?::00)?\.000$/, "");
const mondayOf = (time) => Math.floor((time - FIRST_MONDAY) / WEEK) * WEEK + FIRST_MONDAY;

function formatWeek(time) {
  const year = iso(mondayOf(time) + 3 * DAY).slice(0, 4);
  const week = (mondayOf(time) - mondayOf(parseDate(`${year}-01-04`))) / WEEK + 1;
  return `${year}-W${`${week}`.padStart(2, "0")}`;
}

function parseWeek(text) {
  const time = mondayOf(parseDate(`${text.slice(0, 4)}-01-04`)) + (text.slice(6) - 1) * WEEK;
  return isFinite(time) && text.length === 8 && formatWeek(time) === text ? time : NaN;
}

// `unit` is what a step of 1 adds to the number.
const NUMBER = { parse: parseFloating, format: (number) => `${+number.toPrecision(15)}`, unit: 1, step: 1 };
const FORMATS = {
  __proto__: null,
  number: NUMBER,
  range: NUMBER,
  date: { parse: parseDate, format: formatDate, unit: DAY, step: 1, isDate: true },
  week: { parse: parseWeek, format: formatWeek, unit: WEEK, step: 1, base: FIRST_MONDAY, isDate: true },
  time: { parse: parseTime, format: formatTime, unit: 1000, step: 60, isDate: true },
  month: {
    parse: (text) => (isNaN(parseDate(`${text}-01`)) ? NaN : (text.slice(0, 4) - 1970) * 12 + (text.slice(5) - 1)),
    format: (months) => iso(NativeDate.UTC(1970, months)).slice(0, 7),
    unit: 1,
    step: 1,
  },
  "datetime-local": {
    parse: (text) => (/^.{10}[T ]/.test(text) ? parseDate(text.slice(0, 10)) + parseTime(text.slice(11)) : NaN),
    format: (time) => `${formatDate(time)}T${formatTime(time)}`,
    unit: 1000,
    step: 60,
  },
};

/** A numeric input's bounds, its step (NaN for any) and where steps count from. Null for other types. */
export function limitsOf(input) {
  const type = typeOf(input);
  if (!(type in FORMATS)) return null;
  const { parse, unit, step: defaultStep, base = 0 } = FORMATS[type];
  const { min = "", max = "", step = "", value = "" } = input[ATTRIBUTES];
  const firstNumber = (...numbers) => numbers.find((number) => !isNaN(number));
  const lowest = firstNumber(parse(min), type === "range" ? 0 : -Infinity);
  return {
    min: lowest,
    max: type === "range" ? Math.max(lowest, firstNumber(parse(max), 100)) : firstNumber(parse(max), Infinity),
    step: step.toLowerCase() === "any" ? NaN : unit * (parseFloating(step) > 0 ? +step : defaultStep),
    base: firstNumber(parse(min), parse(value), base),
  };
}

/** How many steps a number is from the base, without the noise of binary fractions. */
export const stepsTo = (number, { base, step }) => +((number - base) / step).toFixed(7);

function sanitizeRange(input, text) {
  const limits = limitsOf(input);
  const { min, max, step, base } = limits;
  const wanted = isNaN(parseFloating(text)) ? (min + max) / 2 : Math.min(Math.max(+text, min), max);
  const stepped = isNaN(step) ? wanted : base + Math.round(stepsTo(wanted, limits)) * step;
  return NUMBER.format(stepped > max ? stepped - step : stepped < min ? stepped + step : stepped);
}

export function sanitize(input, type, text) {
  if (type === "range") return sanitizeRange(input, text);
  if (type === "color") return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : "#000000";
  if (!(type in FORMATS)) return text.trim();
  const number = FORMATS[type].parse(text);
  return isNaN(number) ? "" : type === "datetime-local" ? FORMATS[type].format(number) : text;
}

export const numberOf = (input) => FORMATS[typeOf(input)]?.parse(valueOf(input)) ?? NaN;

function notNumeric() {
  return new DOMException("The input's type does not allow this", "InvalidStateError");
}

function setNumber(input, number) {
  if (!(typeOf(input) in FORMATS)) throw notNumeric();
  input.value = isFinite(number) ? FORMATS[typeOf(input)].format(number) : "";
}

function stepBy(input, count) {
  const limits = limitsOf(input);
  if (limits === null || isNaN(limits.step)) throw notNumeric();
  const steps = (count > 0 ? Math.floor : Math.ceil)(stepsTo(numberOf(input) || 0, limits)) + count;
  const lowest = Math.ceil(stepsTo(limits.min, limits));
  const highest = Math.floor(stepsTo(limits.max, limits));
  if (lowest <= highest) setNumber(input, limits.base + Math.min(Math.max(steps, lowest), highest) * limits.step);
}

/** @partial HTMLInputElement */
export class NumericInput {
  get valueAsNumber() {
    return numberOf(this);
  }
  set valueAsNumber(number) {
    setNumber(this, +number);
  }
  get valueAsDate() {
    const isMonth = typeOf(this) === "month";
    if (valueOf(this) === "" || !(isMonth || FORMATS[typeOf(this)]?.isDate)) return null;
    return new NativeDate(isMonth ? valueOf(this) : numberOf(this));
  }
  set valueAsDate(date) {
    if (typeOf(this) === "month") this.value = isNaN(date ?? NaN) ? "" : iso(date).slice(0, 7);
    else if (FORMATS[typeOf(this)]?.isDate) setNumber(this, +(date ?? NaN));
    else throw notNumeric();
  }
  stepUp(count = 1) {
    stepBy(this, count | 0);
  }
  stepDown(count = 1) {
    stepBy(this, -(count | 0));
  }
}
