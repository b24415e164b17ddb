// Finding every transition and animation would take the style of every element, so only those are looked at on which
// a script listens for the end.
import { ATTRIBUTES, CONNECTED, LISTENERS } from "../dom/fields.js";
import { load } from "../host.js";
import { queueTask } from "../html/event-loop.js";

export function awaitEnd(element, type) {
  const { class: classes, style } = element[ATTRIBUTES];
  queueTask(() => {
    const listeners = element[LISTENERS][type];
    // One that also captures the event is listening on behalf of its descendants.
    if (!element[CONNECTED] || listeners.length === 0 || listeners.some((listener) => listener.capture)) return;
    const hasChanged = classes !== element[ATTRIBUTES].class || style !== element[ATTRIBUTES].style;
    load("animations/css-motion.js").watchMotion(element, hasChanged || listeners.some((listener) => listener.once));
  });
}
