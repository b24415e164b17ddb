// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
import { ATTRIBUTES, CONNECTED, ON_ATTRIBUTE, ON_CONNECT, ON_DISCONNECT } from "../../dom/fields.js";
import { load } from "../../host.js";
import { include } from "../../webidl/interfaces.js";
import { framesOf } from "../frames/displaying.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

class FrameOwner {
  get contentWindow() {
    return framesOf(this)?.contentWindowOf(this) ?? null;
  }
  get contentDocument() {
    return framesOf(this)?.contentDocumentOf(this) ?? null;
  }
  [ON_CONNECT]() {
    framesOf(this)?.createFrame(this);
  }
  [ON_DISCONNECT]() {
    framesOf(this)?.destroyFrame(this);
  }
  [ON_ATTRIBUTE](name) {
    const isSource = name === "srcdoc" || (name === "src" && !("srcdoc" in this[ATTRIBUTES]));
    if (isSource && this[CONNECTED]) framesOf(this)?.processFrameAttributes(this);
  }
}

/** @element iframe */
export class HTMLIFrameElement extends HTMLElement {
  get sandbox() {
    return load("dom/token-list.js").tokenListOf(
      this,
      "sandbox",
      "allow-forms allow-modals allow-popups allow-same-origin allow-scripts",
    );
  }
  set sandbox(value) {
    this.sandbox.value = value;
  }
}

/** @element frame */
export class HTMLFrameElement extends HTMLElement {}

include(FrameOwner, HTMLIFrameElement, HTMLFrameElement);
const SHARED = "name scrolling frameBorder marginHeight marginWidth";
reflect(HTMLIFrameElement, {
  strings: `${SHARED} srcdoc allow width height align loading referrerPolicy`,
  booleans: "allowFullscreen",
  urls: "src longDesc",
});
reflect(HTMLFrameElement, { strings: SHARED, booleans: "noResize", urls: "src longDesc" });
