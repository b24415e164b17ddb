// What link and style elements share. They only note that they changed: nothing is read until a script asks.
import { fireEvent, hasListeners } from "../dom/dispatch.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, STATE, extrasOf } from "../dom/fields.js";
import { agent, realm } from "../host.js";
import { NETWORK_DELAY, queueTask } from "../html/event-loop.js";
import { push } from "../webidl/intrinsics.js";

/** Call after any change to which rules apply in a document or its shadow trees. */
export function invalidateStyle(document) {
  const state = document[STATE];
  state.styleVersion = (state.styleVersion ?? 0) + 1;
  agent.version++;
}

/** The element was inserted or removed, or has another sheet now. css/scopes.js takes it from here. */
export function noteOwnerChanged(element) {
  extrasOf(element).sheet = undefined;
  (element[DOCUMENT][STATE].changedOwners ??= new Set()).add(element);
  invalidateStyle(element[DOCUMENT]);
}

const isAwaited = (element, type) => hasListeners(element, type) || `on${type}` in element[ATTRIBUTES];

let loading = [];
let loadingTask = null;

function finishLoading() {
  const elements = loading;
  loading = [];
  loadingTask = null;
  realm.loadBlockers--;
  for (let i = 0; i < elements.length; i++) {
    const element = elements[i];
    const { hasFailed } = extrasOf(element);
    extrasOf(element).hasFailed = undefined;
    if (element[CONNECTED] && (isAwaited(element, "load") || isAwaited(element, "error")))
      fireEvent(element, hasFailed(element) ? "error" : "load");
  }
}

/** Fires load or error soon. `hasFailed` is asked only if anyone listens. */
export function queueLoadEvent(element, hasFailed) {
  if (element[DOCUMENT][STATE].window === null) return;
  if (loadingTask === null) realm.loadBlockers++;
  if (!loadingTask?.callback) loadingTask = queueTask(finishLoading, NETWORK_DELAY);
  const extras = extrasOf(element);
  if (extras.hasFailed === undefined) push(loading, element);
  extras.hasFailed = hasFailed;
}
