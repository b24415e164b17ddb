// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames
import { agent, loop } from "../host.js";
import { create } from "../webidl/intrinsics.js";
import { elapsed } from "./clock.js";
import { invokeCallback, queueTask } from "./event-loop.js";

const FRAME_INTERVAL = 16;
// Frames that add no nodes only animate, and an animation ends the same after a few long frames as after many short
// ones. So does a page that has built for this many frames in a row.
const FULL_RATE_FRAMES = 120;
const SLOWEST_FRAME_INTERVAL = 512;
const UNCHANGING_FRAME_INTERVAL = 2048; // while the document stays as it is, as when only a canvas is drawn on
const IDLE_TIME = 50;

const callbacks = create(null);
let lastId = 0;
let firstPendingId = 1;
let framesInARow = 0;
let interval = FRAME_INTERVAL;
let frameTask = null;
let versionAtLastFrame = -1;

function runFrame() {
  const time = elapsed();
  const last = lastId;
  const { treeVersion } = agent;
  while (firstPendingId <= last) {
    const callback = callbacks[firstPendingId];
    delete callbacks[firstPendingId++];
    if (callback) invokeCallback(callback, undefined, [time]);
  }
  const isFramePending = firstPendingId <= lastId;
  framesInARow = isFramePending ? framesInARow + 1 : 0;
  const keepsRate = framesInARow < 2 || (agent.treeVersion !== treeVersion && framesInARow < FULL_RATE_FRAMES);
  const slowest = agent.version === versionAtLastFrame ? UNCHANGING_FRAME_INTERVAL : SLOWEST_FRAME_INTERVAL;
  versionAtLastFrame = agent.version;
  interval = keepsRate ? FRAME_INTERVAL : Math.min(4 * interval, slowest);
  frameTask = isFramePending ? queueTask(runFrame, interval) : null;
}

/** @global requestAnimationFrame webkitRequestAnimationFrame */
export function requestAnimationFrame(callback) {
  if (typeof callback !== "function") throw new TypeError("The callback is not a function");
  // Interaction cancels the page's waiting tasks, and with the frame go its callbacks.
  if (frameTask === null || frameTask.callback === null) {
    firstPendingId = lastId + 1;
    framesInARow = 0;
    frameTask = queueTask(runFrame, FRAME_INTERVAL - (loop.now % FRAME_INTERVAL));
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
