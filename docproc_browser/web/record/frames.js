// Takes the snapshot of every frame that belongs in the record, each in its own realm.
import { realm } from "../host.js";
import { snapshotDocument } from "./snapshot.js";

function joins(navigable) {
  return navigable.realm !== null && navigable.joinsRecord;
}

/** Writes this realm's document, and gives its frames their places in the queue. */
export function snapshotOwn(queue) {
  const { frames } = realm;
  const enqueue = (navigable) => {
    queue[queue.length] = navigable;
    return queue.length++;
  };
  snapshotDocument((element) => {
    for (let i = 0; i < frames.length; i++)
      if (frames[i].element === element && joins(frames[i])) return enqueue(frames[i]);
    return undefined;
  });
  for (let i = 0; i < frames.length; i++) if (frames[i].element === null && joins(frames[i])) enqueue(frames[i]);
}

export function snapshotFrames() {
  const queue = { __proto__: null, 0: realm.navigable, length: 1 };
  for (let i = 0; i < queue.length; i++) queue[i].realm.load("record/frames.js").snapshotOwn(queue);
}
