// https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element
import { load } from "../../host.js";
import { invokeCallback, queueTask } from "../event-loop.js";
import { HTMLElement } from "../html-element.js";
import { reflectWith } from "../reflection.js";

/** @element canvas */
export class HTMLCanvasElement extends HTMLElement {
  getContext(kind) {
    return load("canvas/contexts.js").contextOf(this, kind);
  }
  toDataURL() {
    if (this.width === 0 || this.height === 0) return "data:,";
    return `data:image/png;base64,${load("canvas/offscreen-canvas.js").BLANK_IMAGE}`;
  }
  toBlob(callback) {
    queueTask(() => invokeCallback(callback, undefined, [load("canvas/offscreen-canvas.js").blankBlob()]));
  }
  transferControlToOffscreen() {
    return new (load("canvas/offscreen-canvas.js").OffscreenCanvas)(this.width, this.height);
  }
}

function reflectSize(name, fallback) {
  const read = (text) => (Number.parseInt(text, 10) >= 0 ? Number.parseInt(text, 10) : fallback);
  reflectWith(HTMLCanvasElement, name, read, (value) => `${(value | 0) < 0 ? fallback : value | 0}`);
}
reflectSize("width", 300);
reflectSize("height", 150);
