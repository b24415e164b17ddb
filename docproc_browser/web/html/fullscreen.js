// There is no screen to fill, which is what a frame without permission sees. https://fullscreen.spec.whatwg.org/

/** @partial Element */
export class ElementFullscreen {
  async requestFullscreen() {
    throw new TypeError("Fullscreen is not allowed");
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
  async exitFullscreen() {
    throw new TypeError("The document is not fullscreen");
  }
}
