// https://xhr.spec.whatwg.org/#interface-progressevent
import { dispatch, hasListeners } from "../dom/dispatch.js";
import { Event, defineEventFields } from "../dom/event.js";

/** @global */
export class ProgressEvent extends Event {}
defineEventFields(ProgressEvent, { lengthComputable: false, loaded: 0, total: 0 });

/** `measure` gives the bytes done, and is called only if someone listens. */
export function fireProgress(target, type, measure = () => 0) {
  if (!hasListeners(target, type)) return;
  const size = measure();
  dispatch(target, new ProgressEvent(type, { lengthComputable: size > 0, loaded: size, total: size }));
}
