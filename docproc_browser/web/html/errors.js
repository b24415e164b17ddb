// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
import { dispatch, hasListeners } from "../dom/dispatch.js";
import { host, load } from "../host.js";
import { window } from "../webidl/intrinsics.js";

let reportingError = false;

function recordError(error, prefix) {
  let message = "Uncaught exception";
  let stack = "";
  try {
    message = `${error}`;
    stack = `${error?.stack ?? ""}`;
  } catch {
    // The page's own toString or getter threw.
  }
  return { message, place: host("results.error", message, stack, prefix) };
}

export function reportException(error) {
  const { message, place } = recordError(error, "");
  if (reportingError || !hasListeners(window, "error")) return;
  const { ErrorEvent } = load("html/error-events.js");
  const { 0: filename, 1: lineno, 2: colno } = place;
  reportingError = true;
  dispatch(
    window,
    new ErrorEvent("error", { message: `Uncaught ${message}`, filename, lineno, colno, error, cancelable: true }),
  );
  reportingError = false;
}

export function reportRejection(promise, reason) {
  recordError(reason, "(in promise) ");
  if (!hasListeners(window, "unhandledrejection")) return;
  const { PromiseRejectionEvent } = load("html/error-events.js");
  dispatch(window, new PromiseRejectionEvent("unhandledrejection", { promise, reason, cancelable: true }));
}
