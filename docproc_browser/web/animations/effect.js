// Effects keep time but change no style, until they are committed. https://drafts.csswg.org/web-animations-1/#effects
import { STATE } from "../dom/fields.js";
import { arrayFrom, assign, entries, keys } from "../webidl/intrinsics.js";

const DEFAULT_TIMING = {
  delay: 0,
  direction: "normal",
  duration: "auto",
  easing: "linear",
  endDelay: 0,
  fill: "auto",
  iterationStart: 0,
  iterations: 1,
};

/** @global */
export class AnimationEffect {
  constructor(options) {
    this[STATE] = { __proto__: null, timing: { ...DEFAULT_TIMING }, animation: null, onChange: null };
    this.updateTiming(typeof options === "number" ? { duration: options } : options);
  }
  getTiming() {
    return { ...this[STATE].timing };
  }
  updateTiming(options) {
    if (options?.duration < 0 || options?.iterations < 0) throw new TypeError("Timing must not be negative");
    const { timing, onChange } = this[STATE];
    for (const name of keys(DEFAULT_TIMING)) timing[name] = options?.[name] ?? timing[name];
    onChange?.();
  }
  getComputedTiming() {
    const { timing, animation } = this[STATE];
    const duration = +timing.duration || 0;
    const activeDuration = duration * timing.iterations || 0;
    const localTime = animation?.currentTime ?? null;
    const done =
      duration === 0 ? timing.iterations : Math.min(Math.max(0, localTime - timing.delay), activeDuration) / duration;
    const isOver = done >= timing.iterations;
    const applies = localTime !== null && (!isOver || timing.fill === "forwards" || timing.fill === "both");
    return {
      ...timing,
      fill: timing.fill === "auto" ? "none" : timing.fill,
      duration,
      activeDuration,
      endTime: Math.max(0, timing.delay + activeDuration + timing.endDelay),
      localTime,
      progress: applies ? (isOver ? 1 : done % 1) : null,
      currentIteration: applies ? Math.max(0, Math.ceil(done) - 1) : null,
    };
  }
}

function toKeyframes(value) {
  if (value == null) return [];
  if (Symbol.iterator in value) return arrayFrom(value, (frame) => ({ ...frame }));
  const frames = [];
  for (const [name, values] of entries(value))
    [values].flat().forEach((each, index) => assign((frames[index] ??= {}), { [name]: each }));
  return frames;
}

/** @global */
export class KeyframeEffect extends AnimationEffect {
  #frames;
  constructor(target, keyframes, options) {
    super(options);
    this.target = target;
    this.pseudoElement = options?.pseudoElement ?? null;
    this.composite = options?.composite ?? "replace";
    this.#frames = toKeyframes(keyframes);
  }
  getKeyframes() {
    const last = this.#frames.length - 1;
    return this.#frames.map((frame, index) => ({
      offset: null,
      easing: "linear",
      composite: "auto",
      ...frame,
      computedOffset: frame.offset ?? (last === 0 ? 1 : index / last),
    }));
  }
  setKeyframes(keyframes) {
    this.#frames = toKeyframes(keyframes);
  }
}
