// The parts of a document that mostly old pages and editors use. https://html.spec.whatwg.org/multipage/obsolete.html
import { setAttribute } from "../dom/attributes.js";
import { bodyOf } from "../dom/document.js";
import { ATTRIBUTES, STATE } from "../dom/fields.js";
import { NativeDate, defineProperty, entries } from "../webidl/intrinsics.js";
import { currentTime } from "./clock.js";

// Python's codec names that differ from the Encoding Standard's by more than their case.
const ENCODING_NAMES = {
  __proto__: null,
  cp866: "IBM866",
  cp932: "Shift_JIS",
  cp949: "EUC-KR",
  big5hkscs: "Big5",
  gb18030: "GBK",
  "mac-roman": "macintosh",
  iso2022_jp: "ISO-2022-JP",
  "utf-16-le": "UTF-16LE",
  "utf-16-be": "UTF-16BE",
};

export function encodingName(codec) {
  if (codec in ENCODING_NAMES) return ENCODING_NAMES[codec];
  if (/^(?:cp|windows-)\d/.test(codec)) return codec.replace("cp", "windows-");
  return codec.toUpperCase().replace("ISO8859", "ISO-8859").replace("_", "-");
}

const twoDigits = (number) => `${number}`.padStart(2, "0");

/** @partial Document: fgColor bgColor linkColor vlinkColor alinkColor */
export class DocumentLegacy {
  get dir() {
    return this.documentElement?.dir ?? "";
  }
  set dir(value) {
    if (this.documentElement !== null) setAttribute(this.documentElement, "dir", `${value}`);
  }
  get lastModified() {
    const date = new NativeDate(currentTime());
    const day = [date.getMonth() + 1, date.getDate(), date.getFullYear()].map(twoDigits).join("/");
    return `${day} ${[date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(":")}`;
  }
  get designMode() {
    return this[STATE].designMode ?? "off";
  }
  set designMode(value) {
    if (/^(?:on|off)$/i.test(value)) this[STATE].designMode = `${value}`.toLowerCase();
  }
  // There is no editor, so no command is supported.
  execCommand() {
    return false;
  }
  queryCommandSupported() {
    return false;
  }
  queryCommandEnabled() {
    return false;
  }
  queryCommandIndeterm() {
    return false;
  }
  queryCommandState() {
    return false;
  }
  queryCommandValue() {
    return "";
  }
  clear() {}
  captureEvents() {}
  releaseEvents() {}
}

const COLOURS = { fgColor: "text", bgColor: "bgcolor", linkColor: "link", vlinkColor: "vlink", alinkColor: "alink" };
for (const [property, attribute] of entries(COLOURS)) {
  defineProperty(DocumentLegacy.prototype, property, {
    get() {
      return bodyOf(this)?.[ATTRIBUTES][attribute] ?? "";
    },
    set(value) {
      if (bodyOf(this) !== null) setAttribute(bodyOf(this), attribute, `${value ?? ""}`);
    },
  });
}
