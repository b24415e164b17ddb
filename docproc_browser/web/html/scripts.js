// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
import { fireEvent } from "../dom/dispatch.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, HTML_NS, NAMESPACE, STATE, extrasOf } from "../dom/fields.js";
import { descendantText } from "../dom/traversal.js";
import { ask, host, load, loop, realm } from "../host.js";
import { observe } from "../record/observe.js";
import { exec, push, split, toLowerCase, trim } from "../webidl/intrinsics.js";
import { invokeCallback, queueBlockingTask } from "./event-loop.js";
import { resolveUrl } from "./urls.js";

function scriptKind({ type, language }) {
  if (type === undefined ? !language : type === "" || type === "text/javascript") return "classic";
  return ask("scripts.kind_of_type", type ?? `text/${language}`);
}

/** <script for=window event=onload> runs at once, and others never do. Internet Explorer makes handlers of all. */
function isForOtherEvent(attributes) {
  if (attributes.event === undefined || attributes.for === undefined) return false;
  if (realm.settings.explorer) return true;
  return toLowerCase(trim(attributes.for)) !== "window" || exec(/^onload(\(\))?$/i, trim(attributes.event)) === null;
}

/**
 * Starts or schedules a script. `parser` is null for one that a script inserted; `lastLine` is where an inline one ends.
 * Returns a function that runs it if it blocks that parser, otherwise null.
 */
export function prepareScript(element, parser, lastLine = 0) {
  const extras = extrasOf(element);
  const attributes = element[ATTRIBUTES];
  const document = element[DOCUMENT];
  const source = element[NAMESPACE] === HTML_NS ? attributes.src : (attributes.href ?? attributes["xlink:href"]);
  extras.isParserInserted = false;
  if (extras.alreadyStarted || !element[CONNECTED]) return null;
  const text = source === undefined ? descendantText(element) : "";
  const kind = scriptKind(attributes);
  if (kind === null || (source === undefined && text === "")) return null;
  const { window } = document[STATE];
  if (window !== null && window !== realm.window) {
    // An element that one frame made and another displays runs in the other.
    return load("html/frames/window-proxy.js").realmOf(window)?.load("main.js").prepareScript(element, parser) ?? null;
  }
  extras.alreadyStarted = true;
  if (window === null) return null;
  if (kind === "classic" && (attributes.nomodule !== undefined || isForOtherEvent(attributes))) return null;

  const url = source === undefined || source === "" ? null : resolveUrl(source);
  if (source !== undefined && url === null) {
    queueBlockingTask(() => fireEvent(element, "error"), 0);
    return null;
  }
  const line = url === null && lastLine > 0 ? lastLine + 1 - split(text, "\n").length : 1;
  const script = { element, url, text, line: line > 0 ? line : 1, ...requestOptions(attributes, kind) };
  if (kind === "importmap") {
    invokeCallback(load("html/module-scripts.js").addImportMap, undefined, [text]);
    return null;
  }
  const run = () => (kind === "module" ? load("html/module-scripts.js").runModule(script) : runClassic(script));
  run.isExternal = url !== null;
  if (url === null && kind === "classic") return parser === null ? (run(), null) : run;
  if (parser !== null && attributes.async === undefined) {
    if (kind === "classic" && attributes.defer === undefined) return run;
    push(parser.deferredScripts, run);
    return null;
  }
  if (url !== null) {
    if (parser === null) observe(url, "script");
    host("scripts.prefetch", url, script.mode, script.credentials);
  }
  // Every response takes the same time, so these run in the order of their insertion, as async=false requires.
  queueBlockingTask(run);
  return null;
}

function requestOptions({ crossorigin }, kind) {
  if (crossorigin === undefined && kind === "classic") return { mode: "no-cors", credentials: "include" };
  return { mode: "cors", credentials: crossorigin === "use-credentials" ? "include" : "same-origin" };
}

function runClassic({ element, url, text, line, mode, credentials }) {
  const state = element[DOCUMENT][STATE];
  const outer = state.currentScript;
  state.currentScript = element;
  let wasFound = true;
  if (url === null) {
    invokeCallback(host, undefined, ["scripts.run", text, line, element]);
  } else {
    // Once the parser is gone, an external script's document.write must not wipe the page.
    state.runningExternalScript = element;
    const charset = element[ATTRIBUTES].charset ?? "";
    wasFound =
      invokeCallback(host, undefined, ["scripts.run_external", url, mode, credentials, charset, element]) !== false;
    state.runningExternalScript = null;
  }
  state.currentScript = loop.depth === 0 ? null : outer;
  if (url !== null) fireEvent(element, wasFound ? "load" : "error");
}
