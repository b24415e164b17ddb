// https://html.spec.whatwg.org/multipage/semantics.html#the-meta-element
import { ATTRIBUTES, ON_CONNECT } from "../../dom/fields.js";
import { load } from "../../host.js";
import { toLowerCase } from "../../webidl/intrinsics.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

/** @element meta */
export class HTMLMetaElement extends HTMLElement {
  [ON_CONNECT]() {
    if (toLowerCase(this[ATTRIBUTES]["http-equiv"] ?? "") === "refresh") load("html/refresh.js").scheduleRefresh(this);
  }
}
reflect(HTMLMetaElement, { strings: "name content httpEquiv=http-equiv media scheme" });
