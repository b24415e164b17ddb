// From the end of parsing to the load event. https://html.spec.whatwg.org/multipage/parsing.html#the-end
import { dispatch, fireEvent, hasListeners } from "../dom/dispatch.js";
import { createDocument } from "../dom/document.js";
import { Event } from "../dom/event.js";
import { STATE } from "../dom/fields.js";
import { host, load, realm } from "../host.js";
import { defineProperty, window } from "../webidl/intrinsics.js";
import { NETWORK_DELAY, queueTask } from "./event-loop.js";
import { startParser } from "./parser.js";

/** Makes a new document the window's. */
export function displayDocument(contentType, url, encoding, fallbackBaseUrl) {
  if (realm.document !== null) realm.document[STATE].window = realm.document[STATE].parser = null;
  const document = (realm.document = realm.rehearsedDocument ?? createDocument(contentType));
  realm.rehearsedDocument = null;
  const state = document[STATE];
  state.url = url;
  state.window = window;
  state.encoding = encoding;
  state.fallbackBaseUrl = fallbackBaseUrl;
  defineProperty(window, "document", { __proto__: null, value: document, enumerable: true, configurable: true });
  host("frames.enter", url, encoding);
  if (realm.settings.explorer) load("explorer/install.js").installExplorer(document);
  if (realm.settings.pagePreprocessor !== null) load("html/preprocessors.js").runPagePreprocessor();
  return document;
}

export function loadDocument(source, fallbackBaseUrl = null) {
  const { 0: url, 1: contentType, 2: encoding } = host("frames.describe", source);
  const document = displayDocument(contentType, url, encoding, fallbackBaseUrl);
  if (contentType === "text/html") startParser(document, source);
  else load("xml/loading.js").loadXmlDocument(document, source);
}

function setReadyState(document, readyState) {
  document[STATE].readyState = readyState;
  fireEvent(document, "readystatechange");
}

export function finishLoading({ document, deferredScripts }) {
  document[STATE].parser = null;
  let index = 0;
  const runDeferred = () => {
    const run = deferredScripts[index++];
    queueTask(run ? runDeferred : () => awaitLoad(document), run ? -Infinity : 0);
    if (run) run();
    else fireEvent(document, "DOMContentLoaded", true);
  };
  queueTask(runDeferred, -Infinity);
  setReadyState(document, "interactive");
}

// A page that keeps adding scripts or frames would otherwise never get its load event.
const MAX_LOAD_WAITS = 200;

function awaitLoad(document, waits = 0) {
  if (document[STATE].parser !== null || realm.document !== document) return;
  if (realm.loadBlockers > 0 && waits < MAX_LOAD_WAITS) {
    queueTask(() => awaitLoad(document, waits + 1), NETWORK_DELAY);
    return;
  }
  queueTask(() => {
    if (hasListeners(window, "pageshow")) load("html/page-transition-event.js").firePageShow(document);
    realm.navigable.onLoad?.();
  });
  setReadyState(document, "complete");
  dispatch(window, new Event("load"), true, document);
}
