// Whatever is observed comes into view, so that lazily loaded content arrives. https://w3c.github.io/IntersectionObserver/
import { VIEWPORT_HEIGHT, VIEWPORT_WIDTH } from "../cssom-view/viewport.js";
import { CONNECTED } from "../dom/fields.js";
import { DOMRectReadOnly } from "../geometry/rect.js";
import { host, load } from "../host.js";
import { elapsed } from "../html/clock.js";
import { arrayFrom, freeze } from "../webidl/intrinsics.js";
import { Observations, createFrameCheck, deliverEntries } from "./observations.js";

// A feed that observes its new end each time it grows gets this many turns.
const MAX_ROUNDS = 30;
let rounds = 0;

/** @global */
export class IntersectionObserverEntry {
  #target;
  #isIntersecting;
  #time = elapsed();
  constructor(target, isIntersecting) {
    this.#target = target;
    this.#isIntersecting = isIntersecting;
  }
  get target() {
    return this.#target;
  }
  get time() {
    return this.#time;
  }
  get isIntersecting() {
    return this.#isIntersecting;
  }
  get isVisible() {
    return false;
  }
  get intersectionRatio() {
    return this.#isIntersecting ? 1 : 0;
  }
  get boundingClientRect() {
    return load("cssom-view/element-geometry.js").boundingRectOf(this.#target);
  }
  get intersectionRect() {
    return this.#isIntersecting ? this.boundingClientRect : new DOMRectReadOnly();
  }
  get rootBounds() {
    return new DOMRectReadOnly(0, 0, VIEWPORT_WIDTH, VIEWPORT_HEIGHT);
  }
}

const waiting = new Set(); // the observations of targets that have not come into view

const requestCheck = createFrameCheck(() => {
  const isOver = rounds >= MAX_ROUNDS;
  const isInView = ({ target }) => target[CONNECTED] && !isOver;
  const due = [...waiting].filter((observation) => !observation.isReported || isInView(observation));
  for (const observation of due) {
    observation.isReported = true;
    if (isOver || isInView(observation)) waiting.delete(observation);
  }
  if (due.some(isInView)) rounds++;
  if (isOver && due.length > 0) host("results.limit", `more than ${MAX_ROUNDS} rounds of lazily loaded content`);
  deliverEntries(due, (observation) => new IntersectionObserverEntry(observation.target, isInView(observation)));
  return waiting.size > 0;
});

function parseMargin(text = "") {
  const words = `${text}`.trim().split(/\s+/);
  if (words.length > 4 || !words.every((word) => /^([+-]?[\d.]+(px|%)|0|)$/i.test(word)))
    throw new DOMException("The margin must be in pixels or percent", "SyntaxError");
  const [top, right = top, bottom = top, left = right] = words.map((word) => (+word === 0 ? "0px" : word));
  return `${top} ${right} ${bottom} ${left}`;
}

/** @global */
export class IntersectionObserver {
  #root;
  #margin;
  #thresholds;
  #observations;
  constructor(callback, options) {
    const threshold = options?.threshold ?? 0;
    const thresholds = typeof threshold === "object" ? arrayFrom(threshold, Number) : [+threshold];
    if (thresholds.some((each) => each < 0 || each > 1)) throw new RangeError("Thresholds must be between 0 and 1");
    this.#observations = new Observations(this, callback, waiting);
    this.#root = options?.root ?? null;
    this.#margin = parseMargin(options?.rootMargin);
    this.#thresholds = freeze(thresholds.length === 0 ? [0] : thresholds.sort((a, b) => a - b));
  }
  get root() {
    return this.#root;
  }
  get rootMargin() {
    return this.#margin;
  }
  get thresholds() {
    return this.#thresholds;
  }
  observe(target) {
    if (this.#observations.add(target, { isReported: false })) requestCheck();
  }
  unobserve(target) {
    this.#observations.remove(target);
  }
  disconnect() {
    this.#observations.clear();
  }
  takeRecords() {
    return [];
  }
}
