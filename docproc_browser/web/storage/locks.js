// https://w3c.github.io/web-locks/
import { whenAborted } from "../dom/abort-signal.js";
import { agent } from "../host.js";
import { invokeCallback, queueTask } from "../html/event-loop.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, keys } from "../webidl/intrinsics.js";

/** By name: the origin's requests in order, those that are held first. */
const queues = (agent.locks ??= { __proto__: null });

function isGrantable(queue, index) {
  return index === 0 || queue.slice(0, index + 1).every(({ mode }) => mode === "shared");
}

function grantWaiting(queue) {
  for (let i = 0; i < queue.length && isGrantable(queue, i); i++) {
    if (!queue[i].isHeld) queue[i].grant();
    queue[i].isHeld = true;
  }
}

function remove(queue, request) {
  if (queue.includes(request)) queue.splice(queue.indexOf(request), 1);
  grantWaiting(queue);
}

const nextTask = (resolve) => queueTask(() => invokeCallback(resolve, undefined, []));

/** @global */
export class LockManager extends Unconstructible {
  request(name, ...rest) {
    const callback = rest.pop();
    const { mode = "exclusive", ifAvailable, steal, signal } = rest[0] ?? {};
    const queue = (queues[name] ??= []);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const run = (lock) => new Promise(nextTask).then(() => callback(lock));
      const grant = () =>
        run({ name: `${name}`, mode })
          .finally(() => remove(queue, request))
          .then(resolve, reject);
      const request = { mode, isHeld: false, grant, reject };
      if (ifAvailable && !isGrantable([...queue, request], queue.length)) return resolve(run(null));
      while (steal && queue[0]?.isHeld) queue.shift().reject(new DOMException("The lock was stolen.", "AbortError"));
      queue.splice(steal ? 0 : queue.length, 0, request);
      const giveUp = (reason) => request.isHeld || (remove(queue, request), reject(reason));
      if (signal) whenAborted(signal, giveUp);
      return grantWaiting(queue);
    });
  }
  async query() {
    const list = (held) =>
      keys(queues).flatMap((name) =>
        queues[name].filter(({ isHeld }) => isHeld === held).map(({ mode }) => ({ name, mode })),
      );
    return { held: list(true), pending: list(false) };
  }
}

export const locks = create(LockManager.prototype);
