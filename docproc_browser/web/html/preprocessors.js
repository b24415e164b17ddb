// The user's two JavaScript files: one sets up each frame, the other rewrites each script.
import { host, realm } from "../host.js";
import { stringifyJson, window } from "../webidl/intrinsics.js";
import { invokeCallback } from "./event-loop.js";

let rewrite;

export function runPagePreprocessor() {
  realm.preprocessing = true;
  invokeCallback(host, undefined, [
    "scripts.evaluate",
    realm.settings.pagePreprocessor,
    "file:///page-preprocessor.js",
  ]);
  realm.preprocessing = false;
}

/** The file's last expression is the source to run. */
export function preprocessScript(source, name, element) {
  const file = realm.settings.scriptPreprocessor;
  if (file === null) return source;
  const wrapper = `(function (page, sourceCode, sourceName, htmlElement) { return eval(${stringifyJson(file)}); })`;
  rewrite ??= host("scripts.evaluate", wrapper, "file:///script-preprocessor.js");
  const result = rewrite(realm.document ?? window, source, name, element);
  if (typeof result !== "string")
    throw new TypeError("The script preprocessor's last line must give the source to run");
  return result;
}
