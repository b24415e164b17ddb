// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
import { host } from "../host.js";
import { create, window } from "../webidl/intrinsics.js";
import { invokeCallback, queueTask } from "./event-loop.js";

const activeTimers = create(null);
let lastTimerId = 0;
let timerNesting = 0;

function startTimer(id, handler, timeout, args, repeats) {
  const nesting = timerNesting + 1;
  const delay = nesting > 5 && timeout < 4 ? 4 : timeout < 0 ? 0 : timeout;
  activeTimers[id] = queueTask(() => {
    timerNesting = nesting;
    if (typeof handler === "function") invokeCallback(handler, window, args);
    else invokeCallback(host, undefined, ["scripts.run", handler, 1, null]);
    if (repeats && id in activeTimers) startTimer(id, handler, timeout, args, true);
    else delete activeTimers[id];
    timerNesting = 0;
  }, delay);
  return id;
}

export function setTimeout(handler, timeout, ...args) {
  return startTimer(++lastTimerId, typeof handler === "function" ? handler : `${handler}`, timeout | 0, args, false);
}

export function setInterval(handler, timeout, ...args) {
  return startTimer(++lastTimerId, typeof handler === "function" ? handler : `${handler}`, timeout | 0, args, true);
}

export function clearTimeout(id) {
  const task = activeTimers[id | 0];
  if (task === undefined) return;
  task.callback = null;
  delete activeTimers[id | 0];
}
