// Session history within one document. https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
import { dispatch } from "../dom/dispatch.js";
import { Event, defineEventFields } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { host, load, realm } from "../host.js";
import { observe } from "../record/observe.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, window } from "../webidl/intrinsics.js";
import { queueTask } from "./event-loop.js";
import { resolveAsUtf8, withoutFragment } from "./urls.js";

/** @global */
export class PopStateEvent extends Event {}
defineEventFields(PopStateEvent, { state: null, hasUAVisualTransition: false });

/** @global */
export class HashChangeEvent extends Event {}
defineEventFields(HashChangeEvent, { oldURL: "", newURL: "" });

const currentUrl = () => realm.document[STATE].url;
const sessionEntries = [{ url: currentUrl(), state: null }];
let position = 0;

function addEntry(url, state, replaces) {
  if (!replaces) sessionEntries.length = ++position;
  sessionEntries[position] = { url, state };
  realm.document[STATE].url = url;
}

function announceTraversal(oldURL) {
  const { url: newURL, state } = sessionEntries[position];
  dispatch(window, new PopStateEvent("popstate", { state }));
  if (oldURL !== newURL && withoutFragment(oldURL) === withoutFragment(newURL)) {
    queueTask(() => dispatch(window, new HashChangeEvent("hashchange", { oldURL, newURL })));
  }
}

export function navigateToFragment(url, replaces) {
  const oldUrl = currentUrl();
  if (url === oldUrl) return;
  addEntry(url, null, replaces);
  announceTraversal(oldUrl);
}

function changeState(data, address, replaces) {
  const url = address == null || address === "" ? currentUrl() : resolveAsUtf8(address);
  const isFragmentChange = url !== null && withoutFragment(url) === withoutFragment(currentUrl());
  if (url === null || (!isFragmentChange && host("url.parts", url).origin !== realm.origin)) {
    throw new DOMException(`A history entry for '${address}' cannot be made in this document`, "SecurityError");
  }
  const isObject = typeof data === "object" && data !== null;
  addEntry(url, isObject ? load("html/structured-clone.js").structuredClone(data) : (data ?? null), replaces);
  if (!isFragmentChange) observe(url, "navigation");
}

function traverse(delta) {
  queueTask(() => {
    if (delta === 0 || !(position + delta in sessionEntries)) return;
    const oldUrl = currentUrl();
    position += delta;
    realm.document[STATE].url = sessionEntries[position].url;
    announceTraversal(oldUrl);
  });
}

/** @global */
export class History extends Unconstructible {
  get length() {
    return sessionEntries.length;
  }
  get state() {
    return sessionEntries[position].state;
  }
  pushState(data, _title, url) {
    changeState(data, url, false);
  }
  replaceState(data, _title, url) {
    changeState(data, url, true);
  }
  go(delta = 0) {
    traverse(delta | 0);
  }
  back() {
    traverse(-1);
  }
  forward() {
    traverse(1);
  }
}
History.prototype.scrollRestoration = "auto";

/** @global */
export const history = create(History.prototype);
