// https://drafts.csswg.org/cssom/#namespacedef-css
import { host } from "../host.js";

/** @global */
export const CSS = {
  [Symbol.toStringTag]: "CSS",
  supports(condition, value) {
    if (value !== undefined) return host("style.write", "", false, `${condition}`, `${value}`, false) !== null;
    return host("sheets.supports", `${condition}`) || host("sheets.supports", `(${condition})`);
  },
  /** https://drafts.csswg.org/cssom/#serialize-an-identifier */
  escape(identifier) {
    return `${identifier}`.replace(/(\0)|((?<=^-?)\d|[\x01-\x1f\x7f])|^-$|[^\w\x80-\uffff-]/g, (found, nul, coded) => {
      return nul ? "\ufffd" : coded ? `\\${coded.charCodeAt(0).toString(16)} ` : `\\${found}`;
    });
  },
  registerProperty() {},
};
