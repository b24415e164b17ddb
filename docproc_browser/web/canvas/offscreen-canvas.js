// https://html.spec.whatwg.org/multipage/canvas.html#the-offscreencanvas-interface
import { EventTarget } from "../dom/event-target.js";
import { host, load } from "../host.js";

/** Every canvas exports this transparent PNG of one pixel, in base 64. */
export const BLANK_IMAGE =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=";

export function blankBlob() {
  return new (load("file/blob.js").Blob)([host("utf8.from_base64", BLANK_IMAGE, false)], { type: "image/png" });
}

/** @global */
export class OffscreenCanvas extends EventTarget {
  constructor(width, height) {
    super();
    this.width = width >>> 0;
    this.height = height >>> 0;
  }
  getContext(kind) {
    return load("canvas/contexts.js").contextOf(this, kind);
  }
  async convertToBlob() {
    return blankBlob();
  }
  transferToImageBitmap() {
    return load("canvas/image-data.js").bitmapOf(this);
  }
}
