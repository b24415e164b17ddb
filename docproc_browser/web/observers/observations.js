// What intersection and resize observers share.
import { ATTRIBUTES } from "../dom/fields.js";
import { addWatcher } from "../dom/mutation.js";
import { agent } from "../host.js";
import { invokeCallback, queueTask } from "../html/event-loop.js";

const FRAME_INTERVAL = 16;

/** One observer's targets. `active` is the set of all observers' observations that are still being checked. */
export class Observations {
  #byTarget = new Map();
  constructor(observer, callback, active) {
    if (typeof callback !== "function") throw new TypeError("The callback is not a function");
    this.observer = observer;
    this.callback = callback;
    this.active = active;
  }
  /** Returns whether the target is new. */
  add(target, fields) {
    if (target?.[ATTRIBUTES] === undefined) throw new TypeError("The target is not of type 'Element'");
    if (this.#byTarget.has(target)) return false;
    const observation = { owner: this, target, ...fields };
    this.#byTarget.set(target, observation);
    this.active.add(observation);
    return true;
  }
  remove(target) {
    this.active.delete(this.#byTarget.get(target));
    this.#byTarget.delete(target);
  }
  clear() {
    this.#byTarget.forEach((_, target) => this.remove(target));
  }
}

/** Calls each observer once, with the entries for its observations. */
export function deliverEntries(observations, createEntry) {
  const entries = new Map();
  for (const observation of observations) {
    if (!entries.has(observation.owner)) entries.set(observation.owner, []);
    entries.get(observation.owner).push(createEntry(observation));
  }
  entries.forEach((list, { observer, callback }) => invokeCallback(callback, observer, [list, observer]));
}

/** `check` returns whether it wants to run again once the document changes. Returns the function that asks for a run. */
export function createFrameCheck(check) {
  let task = null;
  let isWatching = false;
  let wantsChanges = false;
  function request() {
    if (task?.callback) return;
    task = queueTask(() => {
      task = null;
      const { version } = agent;
      wantsChanges = check();
      if (wantsChanges && !isWatching) addWatcher({ __proto__: null, childList: changed, attribute: changed });
      isWatching ||= wantsChanges;
      if (agent.version !== version) changed();
    }, FRAME_INTERVAL);
  }
  function changed() {
    if (wantsChanges) request();
  }
  return request;
}
