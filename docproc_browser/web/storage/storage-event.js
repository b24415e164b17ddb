// https://html.spec.whatwg.org/multipage/webstorage.html#the-storageevent-interface
import { dispatch } from "../dom/dispatch.js";
import { Event, defineEventFields, initializeEvent } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { load, realm } from "../host.js";
import { queueTask } from "../html/event-loop.js";
import { window } from "../webidl/intrinsics.js";

/** @global */
export class StorageEvent extends Event {
  initStorageEvent(type, bubbles, cancelable, key = null, oldValue = null, newValue = null, url = "", area = null) {
    initializeEvent(this, type, bubbles, cancelable, { key, oldValue, newValue, url, storageArea: area });
  }
}
defineEventFields(StorageEvent, { key: null, oldValue: null, newValue: null, url: "", storageArea: null });

/** Tells the origin's other windows. */
export function broadcast(areaName, key, oldValue, newValue) {
  const { rootNavigable, searchNavigables } = load("html/frames/navigable.js");
  const change = { key, oldValue, newValue, url: realm.document[STATE].url };
  searchNavigables(rootNavigable(), ({ realm: other }) => {
    if (other !== realm && other?.origin === realm.origin)
      other.load("storage/storage-event.js").notify(areaName, change);
    return false;
  });
}

export function notify(areaName, change) {
  const storageArea = load("storage/storage.js")[areaName];
  queueTask(() => dispatch(window, new StorageEvent("storage", { ...change, storageArea })));
}
