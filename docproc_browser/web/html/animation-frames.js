// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
import { loop } from "../host.js";
import { create } from "../webidl/intrinsics.js";
import { elapsed } from "./clock.js";
import { invokeCallback, queueTask } from "./event-loop.js";

const FRAME_INTERVAL = 16;
// A page that still animates after this many frames in a row is drawing, not loading, and gets few.
const FULL_RATE_FRAMES = 60;
const SLOW_FRAME_INTERVAL = 500;
const IDLE_TIME = 50;

const callbacks = create(null);
let lastId = 0;
let firstPendingId = 1;
let framesInARow = 0;
let isFramePending = false;

function runFrame() {
  const time = elapsed();
  const last = lastId;
  isFramePending = false;
  framesInARow++;
  while (firstPendingId <= last) {
    const callback = callbacks[firstPendingId];
    delete callbacks[firstPendingId++];
    if (callback) invokeCallback(callback, undefined, [time]);
  }
  if (!isFramePending) framesInARow = 0;
}

/** @global requestAnimationFrame webkitRequestAnimationFrame */
export function requestAnimationFrame(callback) {
  if (typeof callback !== "function") throw new TypeError("The callback is not a function");
  if (!isFramePending) {
    const interval = framesInARow < FULL_RATE_FRAMES ? FRAME_INTERVAL : SLOW_FRAME_INTERVAL;
    queueTask(runFrame, interval - (loop.now % FRAME_INTERVAL));
    isFramePending = true;
  }
  callbacks[++lastId] = callback;
  return lastId;
}

/** @global cancelAnimationFrame webkitCancelAnimationFrame */
export function cancelAnimationFrame(id) {
  delete callbacks[id];
}

const idleTasks = [null];

/** @global */
export function requestIdleCallback(callback) {
  const task = queueTask(() => {
    const end = loop.now + IDLE_TIME;
    // Each look at the deadline uses some of it, since the page's work takes no virtual time.
    const timeRemaining = () => Math.max(0, end - (loop.now += 0.1));
    invokeCallback(callback, undefined, [{ didTimeout: false, timeRemaining }]);
  }, FRAME_INTERVAL);
  return idleTasks.push(task) - 1;
}

/** @global */
export function cancelIdleCallback(id) {
  if (idleTasks[id]) idleTasks[id].callback = null;
}
