// Every font is there at once, and none is fetched. https://drafts.csswg.org/css-font-loading/
import { EventTarget } from "../dom/event-target.js";
import { extrasOf } from "../dom/fields.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { keys } from "../webidl/intrinsics.js";

const DESCRIPTORS = {
  style: "normal",
  weight: "normal",
  stretch: "normal",
  variant: "normal",
  featureSettings: "normal",
  display: "auto",
  unicodeRange: "U+0-10FFFF",
};

/** @global */
export class FontFace {
  #status;
  #resolve;
  #loaded = new Promise((resolve) => (this.#resolve = resolve));
  constructor(family, source, descriptors) {
    this.family = `${family}`;
    for (const name of keys(DESCRIPTORS)) this[name] = `${descriptors?.[name] ?? DESCRIPTORS[name]}`;
    this.#status = "unloaded";
    if (typeof source !== "string") this.load();
  }
  get status() {
    return this.#status;
  }
  get loaded() {
    return this.#loaded;
  }
  load() {
    this.#status = "loaded";
    this.#resolve(this);
    return this.#loaded;
  }
}

/** @global */
export class FontFaceSet extends EventTarget {
  #faces = new Set();
  #ready = (async () => this)();
  get ready() {
    return this.#ready;
  }
  get status() {
    return "loaded";
  }
  get size() {
    return this.#faces.size;
  }
  add(face) {
    this.#faces.add(face);
    return this;
  }
  has(face) {
    return this.#faces.has(face);
  }
  delete(face) {
    return this.#faces.delete(face);
  }
  clear() {
    this.#faces.clear();
  }
  check() {
    return true;
  }
  /** Font loaders poll until a face comes back, so a family that only a style sheet declares gets one too. */
  async load(font) {
    const family = /\d\S*\s+["']?([^"',\d][^"',]*)/.exec(`${font}`)?.[1] ?? "";
    const faces = [...this.#faces].filter((face) => face.family === family);
    return Promise.all((faces.length > 0 ? faces : [new FontFace(family, "")]).map((face) => face.load()));
  }
  forEach(callback, thisValue) {
    this.#faces.forEach((face) => callback.call(thisValue, face, face, this));
  }
  entries() {
    return this.#faces.entries();
  }
  keys() {
    return this.#faces.values();
  }
  values() {
    return this.#faces.values();
  }
  [Symbol.iterator]() {
    return this.#faces.values();
  }
}
defineEventHandlers(FontFaceSet, "loading loadingdone loadingerror");

/** @partial Document */
export class FontFaceSource {
  get fonts() {
    return (extrasOf(this).fonts ??= new FontFaceSet());
  }
}
