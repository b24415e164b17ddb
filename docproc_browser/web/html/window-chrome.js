// The parts of a window that only a visitor would see, all inert.
import { realm } from "../host.js";
import { defineFixedValues } from "../webidl/interfaces.js";

/** https://html.spec.whatwg.org/multipage/nav-history-apis.html#browser-interface-elements @global */
export class BarProp {
  get visible() {
    return true;
  }
}

/** @global locationbar menubar personalbar scrollbars statusbar toolbar */
export const toolbar = new BarProp();

/** https://html.spec.whatwg.org/multipage/obsolete.html#external @global */
export const external = { AddSearchProvider() {}, IsSearchProviderInstalled() {} };

/** Pages tell Chrome by it. @global */
export const chrome = realm.settings.explorer
  ? undefined
  : { app: { isInstalled: false }, csi: () => ({}), loadTimes: () => ({}) };

/** @global */
export const crossOriginIsolated = false;

let status = "";

/** @partial Window: offscreenBuffering originAgentCluster */
export class WindowChrome {
  get status() {
    return status;
  }
  set status(text) {
    status = `${text}`;
  }
  find() {
    return false;
  }
  stop() {}
  focus() {}
  blur() {}
  moveTo() {}
  moveBy() {}
  resizeTo() {}
  resizeBy() {}
  captureEvents() {}
  releaseEvents() {}
}
defineFixedValues(WindowChrome, { offscreenBuffering: true, originAgentCluster: false });
