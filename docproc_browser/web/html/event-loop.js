// Tasks on the virtual clock. https://html.spec.whatwg.org/multipage/webappapis.html#event-loops
import { enter, loop, realm } from "../host.js";
import { apply } from "../webidl/intrinsics.js";
import { reportException } from "./errors.js";

/** How long a response takes: long enough that a page's zero-delay timers come first, as on a real network. */
export const NETWORK_DELAY = 5;

// Every task takes some time, so that an endless chain of them reaches the horizon.
const TASK_DURATION = 0.1;

function runsBefore(a, b) {
  return a.time < b.time || (a.time === b.time && a.order < b.order);
}

// Tasks are kept in objects that pages can look into, so they must not lead to the realm itself.
const taskOwner = {
  __proto__: null,
  get closed() {
    return realm.closed;
  },
};

/** Returns the task; setting its `callback` to null cancels it. A delay of -Infinity puts it before all that wait. */
export function queueTask(callback, delay = 0) {
  const { now, cause } = loop;
  const task = { __proto__: null, time: now + delay, order: loop.taskOrder++, callback, realm: taskOwner, cause };
  const heap = loop.tasks;
  let index = loop.taskCount++;
  while (index > 0 && runsBefore(task, heap[(index - 1) >> 1])) {
    heap[index] = heap[(index - 1) >> 1];
    index = (index - 1) >> 1;
  }
  heap[index] = task;
  return task;
}

function takeFirstTask() {
  const heap = loop.tasks;
  const first = heap[0];
  const count = --loop.taskCount;
  const last = heap[count];
  heap[count] = null;
  let index = 0;
  for (let child = 1; child < count; child = 2 * index + 1) {
    if (child + 1 < count && runsBefore(heap[child + 1], heap[child])) child++;
    if (!runsBefore(heap[child], last)) break;
    heap[index] = heap[child];
    index = child;
  }
  if (count > 0) heap[index] = last;
  return first;
}

/** Returns false once the page has settled. */
export function runNextTask() {
  while (loop.taskCount > 0 && loop.tasks[0].time <= loop.horizon) {
    const { callback, time, realm: owner, cause } = takeFirstTask();
    if (callback === null || owner.closed) continue;
    loop.now = (time > loop.now ? time : loop.now) + TASK_DURATION;
    loop.cause = cause;
    callback();
    return true;
  }
  return false;
}

function callAndReport(callback, thisValue, args) {
  try {
    return apply(callback, thisValue, args);
  } catch (error) {
    reportException(error);
  }
}

// Each level takes some of Python's stack. Deeper callbacks are stopped together with the one around them.
const MAX_ENTERED_DEPTH = 32;

/** Calls the page's code: reports what it throws, and runs microtasks once the stack is empty. */
export function invokeCallback(callback, thisValue, args) {
  const { incumbent, depth } = loop;
  loop.incumbent = realm;
  loop.depth = depth + 1;
  try {
    if (depth >= MAX_ENTERED_DEPTH) return callAndReport(callback, thisValue, args);
    return enter(callAndReport, callback, thisValue, args, depth === 0);
  } finally {
    loop.depth = depth;
    if (depth > 0) loop.incumbent = incumbent;
  }
}

/** The same without microtasks, for code that runs in the middle of a change to the tree. */
export function invokeReaction(callback, thisValue, args) {
  const { depth } = loop;
  loop.depth = depth + 1;
  try {
    return invokeCallback(callback, thisValue, args);
  } finally {
    loop.depth = depth;
  }
}

/** Runs `callback` as a task, and holds back the window's load event until then. */
export function queueBlockingTask(callback, delay = NETWORK_DELAY) {
  realm.loadBlockers++;
  queueTask(() => {
    realm.loadBlockers--;
    callback();
  }, delay);
}

/** The frame whose script is running: another of this origin may have called into this one. */
export function callingRealm() {
  return loop.incumbent?.origin === realm.origin && loop.incumbent.document !== null ? loop.incumbent : realm;
}
