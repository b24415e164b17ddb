// https://w3c.github.io/navigation-timing/. The document arrives at time zero.
import { STATE } from "../dom/fields.js";
import { realm } from "../host.js";
import { elapsed } from "../html/clock.js";
import { defineConstants, defineStateGetters } from "../webidl/interfaces.js";
import { defineProperty, join, keys } from "../webidl/intrinsics.js";
import { PerformanceEntry, createEntry } from "./timeline.js";

const ARRIVAL =
  "navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd requestStart responseStart " +
  "responseEnd domLoading";
const NEVER = "unloadEventStart unloadEventEnd redirectStart redirectEnd secureConnectionStart";
const PARSED = "domInteractive domContentLoadedEventStart domContentLoadedEventEnd";
const LOADED = "domComplete loadEventStart loadEventEnd";

/** A stage counts as reached when it is first seen to be. */
function whenSeen(isReached) {
  let time = null;
  return () => (time ??= isReached(realm.document?.[STATE].readyState) ? elapsed() : null);
}

/** By name, a function that gives the time, or null for what has not happened. */
const milestones = { __proto__: null };
for (const [names, time] of [
  [ARRIVAL, () => 0],
  [NEVER, () => null],
  [PARSED, whenSeen((readyState) => readyState !== "loading")],
  [LOADED, whenSeen((readyState) => readyState === "complete")],
]) {
  for (const name of names.split(" ")) milestones[name] = time;
}

export function milestoneTime(name) {
  return name in milestones ? (milestones[name]() ?? 0) : undefined;
}

function defineMilestones(target, convert) {
  for (const name in milestones) {
    defineProperty(target, name, { __proto__: null, get: () => convert(milestones[name]()), enumerable: true });
  }
  return target;
}

/** @global */
export class PerformanceTiming {
  toJSON() {
    return Object.fromEntries(keys(milestones).map((name) => [name, this[name]]));
  }
}
defineMilestones(PerformanceTiming.prototype, (time) => (time === null ? 0 : Math.floor(realm.settings.time + time)));

/** @global */
export class PerformanceNavigation {
  type = 0;
  redirectCount = 0;
}
defineConstants(PerformanceNavigation, { TYPE_NAVIGATE: 0, TYPE_RELOAD: 1, TYPE_BACK_FORWARD: 2, TYPE_RESERVED: 255 });

/** @global */
export class PerformanceResourceTiming extends PerformanceEntry {}

/** @global */
export class PerformanceNavigationTiming extends PerformanceResourceTiming {}

const details = {
  initiatorType: "navigation",
  type: "navigate",
  nextHopProtocol: "http/1.1",
  responseStatus: 200,
  redirectCount: 0,
  activationStart: 0,
  workerStart: 0,
  transferSize: 0,
  encodedBodySize: 0,
  decodedBodySize: 0,
  serverTiming: [],
};
defineStateGetters(PerformanceNavigationTiming, join(keys({ ...details, ...milestones }), " "));

const fields = {
  name: realm.document?.[STATE].url,
  entryType: "navigation",
  startTime: 0,
  get duration() {
    return milestoneTime("loadEventEnd");
  },
  ...details,
};
export const navigationEntry = createEntry(
  PerformanceNavigationTiming,
  defineMilestones(fields, (time) => time ?? 0),
);

const timing = new PerformanceTiming();
const navigation = new PerformanceNavigation();

/** @partial Performance */
export class NavigationTiming {
  get timing() {
    return timing;
  }
  get navigation() {
    return navigation;
  }
  get memory() {
    return { jsHeapSizeLimit: 2 ** 31, totalJSHeapSize: 10_000_000, usedJSHeapSize: 10_000_000 };
  }
  toJSON() {
    return { timeOrigin: realm.settings.time, timing, navigation };
  }
}
