// https://w3c.github.io/performance-timeline/ and https://w3c.github.io/user-timing/
import { STATE } from "../dom/fields.js";
import { load, realm } from "../host.js";
import { elapsed } from "../html/clock.js";
import { Unconstructible, defineStateGetters } from "../webidl/interfaces.js";
import { create, push } from "../webidl/intrinsics.js";

const navigation = () => load("performance/navigation-timing.js");

let userEntries = [];
const markTimes = new Map();

/** The functions that are told of each new entry. */
export const entryListeners = new Set();

/** @global */
export class PerformanceEntry extends Unconstructible {
  toJSON() {
    return { ...this[STATE] };
  }
}
defineStateGetters(PerformanceEntry, "name entryType startTime duration");

export function createEntry(Interface, fields) {
  const entry = create(Interface.prototype);
  entry[STATE] = fields;
  return entry;
}

/** @global */
export class PerformanceMark extends PerformanceEntry {
  constructor(name, options = undefined) {
    const { startTime = elapsed(), detail = null } = options ?? {};
    if (startTime < 0) throw new TypeError(`'${name}' cannot have a negative start time.`);
    return createEntry(new.target, { name: `${name}`, entryType: "mark", startTime, duration: 0, detail });
  }
}
defineStateGetters(PerformanceMark, "detail");

/** @global */
export class PerformanceMeasure extends PerformanceEntry {}
defineStateGetters(PerformanceMeasure, "detail");

function addEntry(entry) {
  push(userEntries, entry);
  entryListeners.forEach((listener) => listener(entry));
  return entry;
}

function timeOf(mark) {
  if (mark === undefined || typeof mark === "number") return mark;
  const time = markTimes.get(`${mark}`) ?? navigation().milestoneTime(`${mark}`);
  if (time === undefined) throw new DOMException(`The mark '${mark}' does not exist.`, "SyntaxError");
  return time;
}

/** An undefined name or type matches all. */
function matches({ [STATE]: entry }, name, type) {
  return (name === undefined || entry.name === `${name}`) && (type === undefined || entry.entryType === type);
}

export function selectEntries(entries, name, type) {
  return entries.filter((entry) => matches(entry, name, type)).sort((a, b) => a[STATE].startTime - b[STATE].startTime);
}

export function findEntries(name, type) {
  const wantsNavigation = realm.document !== null && (type === undefined || type === "navigation");
  return selectEntries(wantsNavigation ? [navigation().navigationEntry, ...userEntries] : userEntries, name, type);
}

/** @partial Performance */
export class PerformanceTimeline {
  mark(name, options = undefined) {
    const mark = new PerformanceMark(name, options);
    markTimes.set(mark[STATE].name, mark[STATE].startTime);
    return addEntry(mark);
  }
  measure(name, startOrOptions = undefined, endMark = undefined) {
    const options = typeof startOrOptions === "object" ? (startOrOptions ?? {}) : { start: startOrOptions };
    const { duration, detail = null } = options;
    const start = timeOf(options.start);
    const end =
      timeOf(endMark ?? options.end) ?? (start === undefined || duration === undefined ? elapsed() : start + duration);
    const startTime = start ?? (duration === undefined ? 0 : end - duration);
    return addEntry(
      createEntry(PerformanceMeasure, {
        name: `${name}`,
        entryType: "measure",
        startTime,
        duration: end - startTime,
        detail,
      }),
    );
  }
  clearMarks(name = undefined) {
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
    userEntries = userEntries.filter((entry) => !matches(entry, name, "mark"));
  }
  clearMeasures(name = undefined) {
    userEntries = userEntries.filter((entry) => !matches(entry, name, "measure"));
  }
  getEntries() {
    return findEntries(undefined, undefined);
  }
  getEntriesByType(type) {
    return findEntries(undefined, `${type}`);
  }
  getEntriesByName(name, type = undefined) {
    return findEntries(name, type);
  }
  clearResourceTimings() {}
  setResourceTimingBufferSize() {}
}
