// https://svgwg.org/svg2-draft/types.html#TermReflect
import { load } from "../host.js";
import { defineProperty, keys, split } from "../webidl/intrinsics.js";

/** `kinds` gives space-separated attributes for "strings", and for each of the readers in svg/values.js. */
export function reflectSvg(Interface, kinds) {
  for (const kind of keys(kinds)) {
    for (const name of split(kinds[kind], " ")) {
      defineProperty(Interface.prototype, name, {
        __proto__: null,
        get() {
          if (kind === "strings") return load("svg/animated.js").animatedString(this, name);
          return load("svg/values.js").READERS[kind](this, name);
        },
        enumerable: true,
        configurable: true,
      });
    }
  }
}
