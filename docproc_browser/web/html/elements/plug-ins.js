// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-embed-element
// No plug-in runs. An element that names a page or a drawing shows it in a frame.
import { ATTRIBUTES, CONNECTED, NAME, ON_ATTRIBUTE, ON_CONNECT, ON_DISCONNECT } from "../../dom/fields.js";
import { include } from "../../webidl/interfaces.js";
import { framesOf } from "../frames/displaying.js";
import { HTMLElement } from "../html-element.js";
import { reflectIntegers } from "../reflected-types.js";
import { reflect } from "../reflection.js";

const sourceAttribute = (element) => (element[NAME] === "object" ? "data" : "src");

function namesPage(element) {
  const { type, [sourceAttribute(element)]: source } = element[ATTRIBUTES];
  return !!source && /(?:html|\.htm|svg|\+xml)$/i.test(type || source.split(/[?#]/)[0]);
}

const documentIn = (element) => (namesPage(element) && framesOf(element)?.contentDocumentOf(element)) || null;

class PlugIn {
  getSVGDocument() {
    return documentIn(this);
  }
  [ON_CONNECT]() {
    if (namesPage(this)) framesOf(this)?.createFrame(this);
  }
  [ON_DISCONNECT]() {
    if (namesPage(this)) framesOf(this)?.destroyFrame(this);
  }
  [ON_ATTRIBUTE](name) {
    if (!this[CONNECTED] || (name !== "type" && name !== sourceAttribute(this))) return;
    framesOf(this)?.destroyFrame(this);
    this[ON_CONNECT]();
  }
}

/** @element embed */
export class HTMLEmbedElement extends HTMLElement {}
reflect(HTMLEmbedElement, { strings: "type width height align name", urls: "src" });

/** @element object */
export class HTMLObjectElement extends HTMLElement {
  get contentDocument() {
    return documentIn(this);
  }
  get contentWindow() {
    return (namesPage(this) && framesOf(this)?.contentWindowOf(this)) || null;
  }
}
reflect(HTMLObjectElement, {
  strings: "type name useMap width height align archive code standby codeType border",
  booleans: "declare",
  urls: "data codeBase",
});
reflectIntegers(HTMLObjectElement, { hspace: 0, vspace: 0 });
include(PlugIn, HTMLEmbedElement, HTMLObjectElement);

/** @element param */
export class HTMLParamElement extends HTMLElement {}
reflect(HTMLParamElement, { strings: "name value type valueType" });
