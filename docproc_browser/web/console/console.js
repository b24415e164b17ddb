// https://console.spec.whatwg.org/
import { host } from "../host.js";
import { defineProperty, split } from "../webidl/intrinsics.js";

const METHODS =
  "assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd info log profile profileEnd " +
  "table time timeEnd timeLog timeStamp trace warn";

function describe(value) {
  try {
    return value instanceof Error ? `${value}\n${value.stack}` : String(value);
  } catch {
    return typeof value;
  }
}

function noteError(value) {
  try {
    if (value instanceof Error) host("results.logged_error", `${value}`, `${value.stack}`);
  } catch {
    // The page's own toString or getter threw.
  }
}

/** @global */
export const console = {};

const isShown = host("console.is_shown");
const names = split(METHODS, " ");
for (let i = 0; i < names.length; i++) {
  const name = names[i];
  console[name] = (...values) => {
    if (name === "error") for (let v = 0; v < values.length; v++) noteError(values[v]);
    if (isShown) host("console.show", `console.${name}: ${values.map(describe).join(" ")}`);
  };
}
defineProperty(console, Symbol.toStringTag, { __proto__: null, value: "console", configurable: true });
