// https://wicg.github.io/scheduling-apis/
import { AbortController, whenAborted } from "../dom/abort-signal.js";
import { invokeCallback, queueTask } from "./event-loop.js";

// On the virtual clock, a priority is a head start.
const DELAYS = { __proto__: null, "user-blocking": -1, "user-visible": 0, background: 1 };

/** @global */
export class TaskController extends AbortController {
  constructor(init = undefined) {
    super();
    this.setPriority(init?.priority ?? "user-visible");
  }
  setPriority(priority) {
    this.signal.priority = priority;
  }
}

/** @global */
export class Scheduler {
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      const { signal, delay = 0, priority = signal?.priority ?? "user-visible" } = options ?? {};
      if (!(priority in DELAYS)) throw new TypeError(`'${priority}' is not a valid priority`);
      signal?.throwIfAborted();
      const run = () => resolve(new Promise((settle) => settle(callback())));
      const task = queueTask(() => invokeCallback(run, undefined, []), delay > 0 ? +delay : DELAYS[priority]);
      if (!signal) return;
      whenAborted(signal, (reason) => {
        task.callback = null;
        reject(reason);
      });
    });
  }
  yield() {
    return this.postTask(() => {});
  }
}

/** @global */
export const scheduler = new Scheduler();
