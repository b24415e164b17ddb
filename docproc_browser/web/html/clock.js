// Virtual time and seeded randomness, so that the same record gives the same result.
import { host, loop, realm } from "../host.js";
import { NativeDate, construct, defineProperty, window } from "../webidl/intrinsics.js";

// Reading the clock moves it, so that a loop that waits for it ends.
const READING_DURATION = 0.005;
const { floor, imul } = Math;

/** Milliseconds since the top document started. */
export function elapsed() {
  return (loop.now += READING_DURATION);
}

export function currentTime() {
  return floor(realm.settings.time + elapsed());
}

/** A Weyl sequence through MurmurHash3's finaliser. */
export function randomUint32() {
  let bits = (loop.random = (loop.random + 0x9e3779b9) | 0);
  bits = imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function installClock() {
  const parse = (text) => host("dates.parse", `${text}`);
  const VirtualDate = function Date(...args) {
    if (new.target === undefined) return `${new NativeDate(currentTime())}`;
    if (args.length === 1 && typeof args[0] === "string") args[0] = parse(args[0]);
    return construct(NativeDate, args.length > 0 ? args : [currentTime()], new.target);
  };
  defineProperty(VirtualDate, "prototype", { value: NativeDate.prototype, writable: false });
  defineProperty(VirtualDate, "length", { value: 7 });
  const statics = { now: () => currentTime(), parse, UTC: NativeDate.UTC };
  for (const name in statics)
    defineProperty(VirtualDate, name, { value: statics[name], writable: true, configurable: true });
  window.Date = NativeDate.prototype.constructor = VirtualDate;
  const random = () => (randomUint32() * 2 ** 21 + (randomUint32() >>> 11)) / 2 ** 53;
  Math.random = random;
}
