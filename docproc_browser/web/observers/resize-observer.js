// https://drafts.csswg.org/resize-observer/
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { Observations, createFrameCheck, deliverEntries } from "./observations.js";

const hasBox = (element) => load("cssom-view/element-geometry.js").hasBox(element);

function createSize(width, height) {
  const size = create(ResizeObserverSize.prototype);
  size[STATE] = [width, height];
  return size;
}

/** @global */
export class ResizeObserverSize extends Unconstructible {
  get inlineSize() {
    return this[STATE][0];
  }
  get blockSize() {
    return this[STATE][1];
  }
}

function contentSizeOf(element) {
  const { innerSize } = load("cssom-view/boxes.js");
  return hasBox(element) ? createSize(innerSize(element, "width"), innerSize(element, "height")) : createSize(0, 0);
}

/** @global */
export class ResizeObserverEntry {
  #target;
  constructor(target) {
    this.#target = target;
  }
  get target() {
    return this.#target;
  }
  get contentRect() {
    const { inlineSize, blockSize } = contentSizeOf(this.#target);
    return new (load("geometry/rect.js").DOMRectReadOnly)(0, 0, inlineSize, blockSize);
  }
  get contentBoxSize() {
    return [contentSizeOf(this.#target)];
  }
  get devicePixelContentBoxSize() {
    return [contentSizeOf(this.#target)];
  }
  get borderBoxSize() {
    const { width, height } = load("cssom-view/element-geometry.js").boundingRectOf(this.#target);
    return [createSize(width, height)];
  }
}

// Sizes are guesses, which callbacks may never be content with. So a displayed target is measured this many times.
const MAX_MEASUREMENTS = 12;
const active = new Set();

function hasNewSize(observation) {
  if (!hasBox(observation.target)) return false;
  if (++observation.measurements === MAX_MEASUREMENTS) active.delete(observation);
  const before = observation.size;
  observation.size = `${contentSizeOf(observation.target)[STATE]}`;
  return observation.size !== before;
}

const requestCheck = createFrameCheck(() => {
  deliverEntries([...active].filter(hasNewSize), ({ target }) => new ResizeObserverEntry(target));
  return active.size > 0;
});

/** @global */
export class ResizeObserver {
  #observations;
  constructor(callback) {
    this.#observations = new Observations(this, callback, active);
  }
  observe(target) {
    if (this.#observations.add(target, { size: "", measurements: 0 })) requestCheck();
  }
  unobserve(target) {
    this.#observations.remove(target);
  }
  disconnect() {
    this.#observations.clear();
  }
}
