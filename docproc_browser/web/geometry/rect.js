// https://drafts.fxtf.org/geometry/#DOMRect
import { STATE } from "../dom/fields.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, defineProperty } from "../webidl/intrinsics.js";

/** Gives an interface numbers that live in STATE, which only its `Writable` subclass can set. */
export function defineCoordinates(ReadOnly, Writable, names, places = null) {
  for (let i = 0; i < names.length; i++) {
    const place = places?.[i] ?? i;
    const get = function () {
      return this[STATE][place];
    };
    const set = function (value) {
      this[STATE][place] = +value;
    };
    defineProperty(ReadOnly.prototype, names[i], { __proto__: null, get, enumerable: true, configurable: true });
    defineProperty(Writable.prototype, names[i], { __proto__: null, get, set, enumerable: true, configurable: true });
  }
}

/** @global */
export class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    this[STATE] = [+x, +y, +width, +height];
  }
  static fromRect(other) {
    return new this(other?.x, other?.y, other?.width, other?.height);
  }
  get top() {
    return this.y + Math.min(0, this.height);
  }
  get right() {
    return this.x + Math.max(0, this.width);
  }
  get bottom() {
    return this.y + Math.max(0, this.height);
  }
  get left() {
    return this.x + Math.min(0, this.width);
  }
  toJSON() {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}

/** @global DOMRect SVGRect */
export class DOMRect extends DOMRectReadOnly {}
defineCoordinates(DOMRectReadOnly, DOMRect, ["x", "y", "width", "height"]);

/** @global */
export class DOMRectList extends Unconstructible {
  get length() {
    return this[STATE].length;
  }
  item(index) {
    return this[STATE][index >>> 0] ?? null;
  }
  [Symbol.iterator]() {
    return this[STATE][Symbol.iterator]();
  }
}

export function createRectList(rects) {
  const list = create(DOMRectList.prototype);
  list[STATE] = rects;
  for (let i = 0; i < rects.length; i++) list[i] = rects[i];
  return list;
}
