// https://drafts.csswg.org/cssom-view/#the-screen-interface
import { EventTarget } from "../../dom/event-target.js";
import { illegalConstructor } from "../../webidl/interfaces.js";
import { create } from "../../webidl/intrinsics.js";
import { defineOverridable } from "./overridable.js";

/** @global */
export class Screen extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
}

/** @global */
export class ScreenOrientation extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  get type() {
    return screen.width >= screen.height ? "landscape-primary" : "portrait-primary";
  }
  get angle() {
    return 0;
  }
  async lock() {
    throw new DOMException("screen.orientation.lock() is not available on this device.", "NotSupportedError");
  }
  unlock() {}
}

defineOverridable(Screen, {
  width: 1280,
  height: 720,
  get availWidth() {
    return this.width;
  },
  get availHeight() {
    return this.height;
  },
  availLeft: 0,
  availTop: 0,
  colorDepth: 24,
  get pixelDepth() {
    return this.colorDepth;
  },
  orientation: create(ScreenOrientation.prototype),
});

/** @global */
export const screen = create(Screen.prototype);
