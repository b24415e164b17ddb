// There is no screen to fill, which is what a frame without permission sees. https://fullscreen.spec.whatwg.org/

/** @partial Element */
export class ElementFullscreen {
  async requestFullscreen() {
    throw new TypeError("Fullscreen is not allowed");
  }
  async requestPointerLock() {
    throw new DOMException("A user gesture is required", "NotAllowedError");
  }
}

/** @partial Document */
export class DocumentFullscreen {
  get fullscreenEnabled() {
    return false;
  }
  get fullscreenElement() {
    return null;
  }
  get pointerLockElement() {
    return null;
  }
  exitPointerLock() {}
  async exitFullscreen() {
    throw new TypeError("The document is not fullscreen");
  }
}
