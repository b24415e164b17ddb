// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface
import { Event, defineEventFields } from "../dom/event.js";
import { MouseEvent } from "./mouse-event.js";

const FORMAT_ALIASES = { __proto__: null, text: "text/plain", url: "text/uri-list" };
const formatOf = (name) => FORMAT_ALIASES[`${name}`.toLowerCase()] ?? `${name}`.toLowerCase();

/** @global */
export class DataTransfer {
  #data = new Map();
  dropEffect = "none";
  effectAllowed = "none";
  files = [];
  items = [];
  get types() {
    return [...this.#data.keys()];
  }
  getData(format) {
    return this.#data.get(formatOf(format)) ?? "";
  }
  setData(format, data) {
    this.#data.set(formatOf(format), `${data}`);
  }
  clearData(format) {
    if (format === undefined) this.#data.clear();
    else this.#data.delete(formatOf(format));
  }
  setDragImage() {}
}

/** @global */
export class DragEvent extends MouseEvent {}
defineEventFields(DragEvent, { dataTransfer: null });

/** @global */
export class ClipboardEvent extends Event {}
defineEventFields(ClipboardEvent, { clipboardData: null });
