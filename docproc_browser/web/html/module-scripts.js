// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
import { fireEvent } from "../dom/dispatch.js";
import { STATE } from "../dom/fields.js";
import { host, realm } from "../host.js";
import { then } from "../webidl/intrinsics.js";
import { reportException } from "./errors.js";
import { invokeCallback } from "./event-loop.js";
import { currentBaseUrl } from "./urls.js";

export function addImportMap(text) {
  host("scripts.add_import_map", text, currentBaseUrl());
}

export function runModule({ element, url, text, line, credentials }) {
  const state = realm.document[STATE];
  let wasFound = true;
  const evaluate = () => {
    const end =
      url === null
        ? host("scripts.run_module", text, line, element)
        : host("scripts.run_external_module", url, credentials, element);
    wasFound = end !== null;
    if (wasFound) then(end, undefined, reportException);
  };
  state.runningExternalScript = element;
  invokeCallback(evaluate, undefined, []);
  state.runningExternalScript = null;
  if (url !== null) fireEvent(element, wasFound ? "load" : "error");
}

export function fillImportMeta(meta, url, name) {
  meta.url = url;
  meta.resolve = (specifier) => {
    const resolved = host("scripts.resolve_specifier", name, `${specifier}`);
    if (resolved.startsWith("unresolved:")) throw new TypeError(`Failed to resolve module specifier '${specifier}'`);
    return resolved;
  };
}
