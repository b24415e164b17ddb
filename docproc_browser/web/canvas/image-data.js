// https://html.spec.whatwg.org/multipage/canvas.html#pixel-manipulation
import { STATE } from "../dom/fields.js";
import { Unconstructible, defineStateGetters } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";

/** @global */
export class ImageData {
  #data;
  #width;
  constructor(first, second, third) {
    const hasData = typeof first === "object";
    const width = (hasData ? second : first) >>> 0;
    const height = hasData ? (third ?? first.length / 4 / width) : second >>> 0;
    if (!(width > 0 && height > 0 && Number.isInteger(height)) || (hasData && first.length !== 4 * width * height))
      throw new DOMException("The size is zero or does not fit the data", "IndexSizeError");
    this.#data = hasData ? first : new Uint8ClampedArray(4 * width * height);
    this.#width = width;
  }
  get data() {
    return this.#data;
  }
  get width() {
    return this.#width;
  }
  get height() {
    return this.#data.length / 4 / this.#width;
  }
  get colorSpace() {
    return "srgb";
  }
}

/** @global */
export class ImageBitmap extends Unconstructible {
  close() {
    this[STATE] = { width: 0, height: 0 };
  }
}
defineStateGetters(ImageBitmap, "width height");

export function bitmapOf({ width = 1, height = 1 }) {
  const bitmap = create(ImageBitmap.prototype);
  bitmap[STATE] = { width, height };
  return bitmap;
}

/** @global */
export async function createImageBitmap(source) {
  return bitmapOf(source);
}
