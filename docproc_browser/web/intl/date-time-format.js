// https://tc39.es/ecma402/#datetimeformat-objects
import { host } from "../host.js";
import { currentTime } from "../html/clock.js";
import { exec, includes } from "../webidl/intrinsics.js";
import { describePattern, skeletonFromOptions } from "./date-components.js";
import { DEFAULT_LOCALE, exposeCallableService, resolveLocale } from "./locales.js";
import { KEYWORD_VALUE, booleanOption, definedOnly, optionsObject, stringOption } from "./options.js";

const STYLES = "full long medium short";
const OFFSET = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/;
const LATEST_TIME = 8.64e15;
const DEFAULT_PATTERN = "M/d/y";

/** Unless the options ask for one of the `fields`, a method shows its `defaults`. It refuses one of the styles. */
export const PURPOSES = {
  format: { fields: /[EyMdBjmsS]/, defaults: "yMd", refused: null },
  dateAndTime: { fields: /[EyMdBjmsS]/, defaults: "yMdjms", refused: null },
  date: { fields: /[EyMd]/, defaults: "yMd", refused: "timeStyle" },
  time: { fields: /[BjmsS]/, defaults: "jms", refused: "dateStyle" },
};

/** What a formatter needs: the resolved locale, the time zone, the styles if any, and the pattern. */
export function planFormat(locales, options, purpose) {
  options = optionsObject(options);
  const calendar = stringOption(options, "calendar", KEYWORD_VALUE);
  const numberingSystem = stringOption(options, "numberingSystem", KEYWORD_VALUE);
  const hour12 = booleanOption(options, "hour12");
  const askedCycle = stringOption(options, "hourCycle", "h11 h12 h23 h24");
  const found = resolveLocale(locales, options, "ca nu hc", [
    calendar,
    numberingSystem,
    hour12 === undefined ? askedCycle : undefined,
  ]);
  const hourCycle = hour12 === undefined ? found.hc : hour12 ? twelveHourCycle(found.tag) : "h23";
  const timeZone = readTimeZone(options);
  let skeleton = skeletonFromOptions(options);
  stringOption(options, "formatMatcher", /^(basic|best fit)$/);
  const dateStyle = stringOption(options, "dateStyle", STYLES);
  const timeStyle = stringOption(options, "timeStyle", STYLES);

  let pattern;
  if (dateStyle || timeStyle) {
    if (skeleton !== "") throw new TypeError("Invalid option : dateStyle and timeStyle exclude the single fields");
    if (purpose.refused && options[purpose.refused]) throw new TypeError(`Invalid option : ${purpose.refused}`);
    pattern = host("intl.pattern_for_styles", found.tag, dateStyle, timeStyle, hourCycle);
  } else {
    if (!exec(purpose.fields, skeleton)) skeleton += purpose.defaults;
    const isDefault = found === DEFAULT_LOCALE && skeleton === PURPOSES.format.defaults;
    pattern = isDefault ? DEFAULT_PATTERN : host("intl.pattern_for_skeleton", found.tag, skeleton, hourCycle);
  }
  return { found, timeZone, dateStyle, timeStyle, pattern, wantsEra: includes(skeleton, "G") };
}

// Japan alone counts the hours after noon from 0.
function twelveHourCycle(tag) {
  return exec(/^ja-JP\b/, tag) ? "h11" : "h12";
}

function readTimeZone(options) {
  const { timeZone = "UTC" } = options;
  const name = `${timeZone}`;
  if (name === "UTC") return name;
  const offset = exec(OFFSET, name);
  if (offset) {
    const size = `${offset[2]}:${offset[3] ?? "00"}`;
    return (size === "00:00" ? "+" : offset[1]) + size;
  }
  const zone = host("intl.canonical_zone", name);
  if (zone === null) throw new RangeError(`Invalid time zone specified: ${name}`);
  return zone;
}

function timeValue(date) {
  const time = +date;
  if (Math.abs(time) <= LATEST_TIME) return Math.trunc(time);
  throw new RangeError("Invalid time value");
}

export function formatDate(plan, date, inParts) {
  const time = date === undefined ? currentTime() : timeValue(date);
  return host("intl.format_date", plan.found.tag, plan.pattern, plan.timeZone, time, inParts);
}

function formatRange(plan, start, end, inParts) {
  if (start === undefined || end === undefined) throw new TypeError("Invalid range : undefined");
  const { found, pattern, timeZone } = plan;
  return host("intl.format_date_range", found.tag, pattern, timeZone, timeValue(start), timeValue(end), inParts);
}

class DateFormatter {
  #plan;
  #format;

  constructor(locales, options) {
    this.#plan = planFormat(locales, options, PURPOSES.format);
  }

  get format() {
    return (this.#format ??= (date) => formatDate(this.#plan, date, false));
  }
  formatToParts(date) {
    return formatDate(this.#plan, date, true);
  }
  formatRange(start, end) {
    return formatRange(this.#plan, start, end, false);
  }
  formatRangeToParts(start, end) {
    return formatRange(this.#plan, start, end, true);
  }

  resolvedOptions() {
    const { found, timeZone, dateStyle, timeStyle, pattern, wantsEra } = this.#plan;
    const { components, hourCycle } = describePattern(pattern);
    if (!wantsEra) delete components.era; // some calendars show one unasked
    return definedOnly({
      locale: found.locale,
      calendar: found.ca,
      numberingSystem: found.nu,
      timeZone,
      hourCycle,
      hour12: hourCycle && (hourCycle === "h11" || hourCycle === "h12"),
      ...(dateStyle || timeStyle ? { dateStyle, timeStyle } : components),
    });
  }
}

export const DateTimeFormat = exposeCallableService("DateTimeFormat", DateFormatter);
