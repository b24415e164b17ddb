// Animations run on the virtual clock. https://drafts.csswg.org/web-animations-1/#the-animation-interface
import { dispatch } from "../dom/dispatch.js";
import { EventTarget } from "../dom/event-target.js";
import { Event, defineEventFields } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { isInclusiveAncestor } from "../dom/traversal.js";
import { loop } from "../host.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { queueTask } from "../html/event-loop.js";
import { defineFixedValues } from "../webidl/interfaces.js";
import { entries, then } from "../webidl/intrinsics.js";
import { KeyframeEffect } from "./effect.js";

/** @global */
export class AnimationPlaybackEvent extends Event {}
defineEventFields(AnimationPlaybackEvent, { currentTime: null, timelineTime: null });

/** @global */
export class AnimationTimeline {
  get currentTime() {
    return loop.now;
  }
}

/** @global */
export class DocumentTimeline extends AnimationTimeline {}

const documentTimeline = new DocumentTimeline();
const unfinished = new Set();

function createOutcome() {
  const outcome = {};
  outcome.promise = new Promise((resolve, reject) => {
    outcome.resolve = resolve;
    outcome.reject = reject;
  });
  then(outcome.promise, undefined, () => {}); // a cancelled animation is not an error of the page
  return outcome;
}

/** @global */
export class Animation extends EventTarget {
  id = "";
  #effect = null;
  #state = "idle";
  #rate = 1;
  #time = null; // the current time as it was at #since
  #since = 0;
  #task = null;
  #outcome = createOutcome();
  constructor(effect = null, timeline = documentTimeline) {
    super();
    this.timeline = timeline;
    this.effect = effect;
  }
  get effect() {
    return this.#effect;
  }
  set effect(effect) {
    this.#effect = effect;
    if (effect === null) return;
    effect[STATE].animation = this;
    effect[STATE].onChange = () => this.#enter(this.#state, this.currentTime);
  }
  get playState() {
    return this.#state;
  }
  get ready() {
    return (async () => this)();
  }
  get finished() {
    return this.#outcome.promise;
  }
  get currentTime() {
    return this.#state === "running" ? this.#time + (loop.now - this.#since) * this.#rate : this.#time;
  }
  set currentTime(time) {
    this.#enter(this.#state === "idle" ? "paused" : this.#state, +time);
  }
  get startTime() {
    return this.#state === "idle" || this.#state === "paused" ? null : this.#since - this.#time / this.#rate;
  }
  set startTime(time) {
    if (time !== null) this.#enter("running", (loop.now - time) * this.#rate);
  }
  get playbackRate() {
    return this.#rate;
  }
  set playbackRate(rate) {
    const time = this.currentTime;
    this.#rate = +rate;
    this.#enter(this.#state, time);
  }
  updatePlaybackRate(rate) {
    this.playbackRate = rate;
  }
  play() {
    const time = this.currentTime;
    const isInside = time !== null && time > 0 && time < this.#end();
    this.#enter("running", isInside ? time : this.#rate < 0 ? this.#end() : 0);
  }
  pause() {
    this.#enter("paused", this.currentTime ?? 0);
  }
  reverse() {
    this.playbackRate = -this.#rate;
    this.play();
  }
  finish() {
    if (this.#rate === 0 || (this.#rate > 0 && this.#end() === Infinity))
      throw new DOMException("The animation has no end", "InvalidStateError");
    if (this.#state === "finished") return;
    this.#enter("finished", this.#rate < 0 ? 0 : this.#end());
    this.#outcome.resolve(this);
    this.#announce("finish");
  }
  cancel() {
    if (this.#state === "idle") return;
    this.#outcome.reject(new DOMException("The user aborted a request.", "AbortError"));
    this.#outcome = createOutcome();
    this.#enter("idle", null);
    this.#announce("cancel");
  }
  persist() {}
  commitStyles() {
    const frame = this.#effect?.getKeyframes().at(this.#rate < 0 ? 0 : -1) ?? {};
    const style = this.#effect?.target?.style;
    for (const [name, value] of entries(frame)) if (name !== "offset" && style && name in style) style[name] = value;
  }
  #end() {
    return this.#effect?.getComputedTiming().endTime ?? 0;
  }
  #enter(state, time) {
    if (this.#state === "finished" && state !== "finished") this.#outcome = createOutcome();
    if (this.#task !== null) this.#task.callback = null;
    this.#state = state;
    this.#time = time;
    this.#since = loop.now;
    unfinished[state === "running" || state === "paused" ? "add" : "delete"](this);
    const remaining = ((this.#rate < 0 ? 0 : this.#end()) - time) / this.#rate;
    if (state === "running" && Number.isFinite(remaining))
      this.#task = queueTask(() => this.finish(), Math.max(0, remaining));
  }
  #announce(type) {
    const event = new AnimationPlaybackEvent(type, { currentTime: this.currentTime, timelineTime: loop.now });
    queueTask(() => dispatch(this, event));
  }
}
defineFixedValues(Animation, { pending: false, replaceState: "active" });
defineEventHandlers(Animation, "finish cancel remove");

function animationsIn(node, includesSubtree) {
  return [...unfinished].filter(({ effect }) =>
    includesSubtree ? isInclusiveAncestor(node, effect?.target ?? null) : effect?.target === node,
  );
}

/** @partial Element */
export class Animatable {
  animate(keyframes, options) {
    const animation = new Animation(new KeyframeEffect(this, keyframes, options));
    animation.id = `${options?.id ?? ""}`;
    animation.play();
    return animation;
  }
  getAnimations(options) {
    return animationsIn(this, options?.subtree);
  }
}

/** @partial Document ShadowRoot */
export class RootAnimations {
  getAnimations() {
    return animationsIn(this, true);
  }
}

/** @partial Document */
export class DocumentAnimations {
  get timeline() {
    return documentTimeline;
  }
}
