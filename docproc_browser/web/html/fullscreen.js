// There is no screen to fill, which is what a frame without permission sees. https://fullscreen.spec.whatwg.org/
import { defineFixedValues } from "../webidl/interfaces.js";

/** @partial Element */
export class ElementFullscreen {
  async requestFullscreen() {
    throw new TypeError("Fullscreen is not allowed");
  }
  async requestPointerLock() {
    throw new DOMException("A user gesture is required", "NotAllowedError");
  }
}

/** @partial Document: fullscreenEnabled fullscreenElement pointerLockElement */
export class DocumentFullscreen {
  exitPointerLock() {}
  async exitFullscreen() {
    throw new TypeError("The document is not fullscreen");
  }
}
defineFixedValues(DocumentFullscreen, { fullscreenEnabled: false, fullscreenElement: null, pointerLockElement: null });
