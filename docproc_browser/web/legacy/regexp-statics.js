// RegExp.$1 and its kind, which QuickJS lacks. https://github.com/tc39/proposal-regexp-legacy-features
// Tracking matches slows every regular expression, so this loads only for scripts that mention them.
import { defineProperty, exec } from "../webidl/intrinsics.js";

let last = Object.assign([""], { index: 0, input: "" });

const tracking = {
  exec(text) {
    const match = exec(this, text);
    if (match !== null) last = match;
    return match;
  },
};
defineProperty(RegExp.prototype, "exec", { __proto__: null, value: tracking.exec });

const statics = {
  "input $_": () => last.input,
  "lastMatch $&": () => last[0],
  "lastParen $+": () => (last.length > 1 && last[last.length - 1]) || "",
  "leftContext $`": () => last.input.slice(0, last.index),
  "rightContext $'": () => last.input.slice(last.index + last[0].length),
};
for (let group = 1; group <= 9; group++) statics[`$${group}`] = () => last[group] ?? "";

for (const [names, get] of Object.entries(statics)) {
  for (const name of names.split(" "))
    defineProperty(RegExp, name, { __proto__: null, get, set() {}, configurable: true });
}
