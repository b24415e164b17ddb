// https://html.spec.whatwg.org/multipage/dom.html#the-document-object
import { createText } from "../dom/character-data.js";
import { allocateElement } from "../dom/create-element.js";
import { bodyOf } from "../dom/document.js";
import { HTML_NS, NAME, NAMESPACE, STATE, SVG_NS } from "../dom/fields.js";
import { insert, replaceAllChildren } from "../dom/mutation.js";
import { descendantText, findElements } from "../dom/traversal.js";
import { host, load, realm } from "../host.js";
import { currentTime } from "./clock.js";

function titleElement(document) {
  const namespace = document.documentElement?.[NAMESPACE] === SVG_NS ? SVG_NS : HTML_NS;
  return findElements(
    document,
    "title",
    (element) => element[NAME] === "title" && element[NAMESPACE] === namespace,
    true,
  )[0];
}

/** A blank or srcdoc frame uses its creator's address for cookies and its domain. */
function ownAddress(document) {
  const { url, fallbackBaseUrl } = document[STATE];
  return url.startsWith("about:") ? (fallbackBaseUrl ?? url) : url;
}

/** @partial Document */
export class DocumentAccessors {
  get title() {
    const element = titleElement(this);
    return element
      ? descendantText(element)
          .replace(/[\t\n\f\r ]+/g, " ")
          .replace(/^ | $/g, "")
      : "";
  }
  set title(value) {
    let element = titleElement(this);
    if (!element && this.head !== null) insert(this.head, (element = allocateElement(this, "title", HTML_NS)), null);
    if (element) replaceAllChildren(element, `${value}` === "" ? null : createText(this, `${value}`));
  }
  get body() {
    return bodyOf(this);
  }
  set body(element) {
    const old = bodyOf(this);
    if (old === null) this.documentElement.appendChild(element);
    else this.documentElement.replaceChild(element, old);
  }
  get URL() {
    return this[STATE].url;
  }
  get documentURI() {
    return this[STATE].url;
  }
  get location() {
    return this[STATE].window === null ? null : load("html/location.js").location;
  }
  set location(url) {
    if (this[STATE].window !== null) load("html/location.js").location.href = url;
  }
  get referrer() {
    return (this === realm.document && realm.navigable.referrer) || "";
  }
  get domain() {
    return this[STATE].domain ?? host("url.parts", ownAddress(this))?.hostname ?? "";
  }
  set domain(value) {
    this[STATE].domain = `${value}`;
  }
  get cookie() {
    return this[STATE].window === null ? "" : host("cookies.read", ownAddress(this), currentTime());
  }
  set cookie(line) {
    if (this[STATE].window !== null) host("cookies.write", ownAddress(this), `${line}`, currentTime());
  }
  get compatMode() {
    return this[STATE].isQuirks ? "BackCompat" : "CSS1Compat";
  }
  get contentType() {
    return this[STATE].contentType;
  }
}
