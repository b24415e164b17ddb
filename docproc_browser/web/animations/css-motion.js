// Ends the transitions and animations of the elements that animations/awaited-ends.js names.
import { computedValue, isRendered } from "../css/computed-values.js";
import { dispatch, hasListeners } from "../dom/dispatch.js";
import { CONNECTED } from "../dom/fields.js";
import { addWatcher } from "../dom/mutation.js";
import { queueTask } from "../html/event-loop.js";
import { AnimationEvent, TransitionEvent } from "./events.js";

const watched = new WeakMap();

/** A list property's item, where shorter lists repeat. */
function itemOf(element, name, index) {
  const items = computedValue(element, name).split(", ");
  return items[index % items.length];
}

const secondsOf = (element, name, index) => Number.parseFloat(itemOf(element, name, index)) || 0;

function queueEvent(element, event, seconds) {
  return queueTask(() => element[CONNECTED] && dispatch(element, event), Math.max(0, seconds * 1000));
}

function startAnimations(element, motion) {
  const names = isRendered(element) ? computedValue(element, "animation-name").split(", ") : [];
  names.forEach((animationName, index) => {
    if (animationName === "none" || motion.animations.includes(animationName)) return;
    const delay = secondsOf(element, "animation-delay", index);
    const elapsedTime =
      secondsOf(element, "animation-duration", index) * itemOf(element, "animation-iteration-count", index);
    queueEvent(element, new AnimationEvent("animationstart", { bubbles: true, animationName }), delay);
    const end = new AnimationEvent("animationend", { bubbles: true, animationName, elapsedTime: elapsedTime || 0 });
    if (elapsedTime >= 0) queueEvent(element, end, delay + elapsedTime);
  });
  motion.animations = names;
}

/** The properties that the element lets transition. Opacity stands for "all". */
function transitioningProperties(element) {
  const names = computedValue(element, "transition-property").split(", ");
  return names.map((name) => (name === "all" ? "opacity" : name));
}

function startTransitions(element, motion) {
  for (const task of motion.transitions) task.callback = null;
  motion.transitions = transitioningProperties(element).flatMap((propertyName, index) => {
    const elapsedTime = secondsOf(element, "transition-duration", index);
    if (elapsedTime === 0 || propertyName === "none") return [];
    const end = new TransitionEvent("transitionend", { bubbles: true, propertyName, elapsedTime });
    return [queueEvent(element, end, secondsOf(element, "transition-delay", index) + elapsedTime)];
  });
}

/** `hasChanged` is whether a transition may just have begun. */
export function watchMotion(element, hasChanged) {
  if (!watched.has(element)) watched.set(element, { animations: [], transitions: [], isQueued: false });
  const motion = watched.get(element);
  motion.isQueued = false;
  if (!element[CONNECTED]) return;
  startAnimations(element, motion);
  if (hasChanged && hasListeners(element, "transitionend")) startTransitions(element, motion);
}

addWatcher({
  __proto__: null,
  attribute(element) {
    const motion = watched.get(element);
    if (motion === undefined || motion.isQueued) return;
    motion.isQueued = true;
    queueTask(() => watchMotion(element, true));
  },
});
