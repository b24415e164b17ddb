// https://html.spec.whatwg.org/multipage/semantics.html#the-link-element
import { invalidateStyle, noteOwnerChanged, queueLoadEvent } from "../../css/owners.js";
import { setAttribute } from "../../dom/attributes.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, ON_ATTRIBUTE, ON_CONNECT, ON_DISCONNECT } from "../../dom/fields.js";
import { host, load } from "../../host.js";
import { includes, toLowerCase } from "../../webidl/intrinsics.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";
import { resolveUrl } from "../urls.js";

const RELATIONS =
  "alternate apple-touch-icon canonical dns-prefetch icon manifest modulepreload next preconnect prefetch preload " +
  "prerender stylesheet";

// Crawls often lack style sheets, and bundlers give up on an error. So only a server's own refusal counts as one.
function isRefused(link) {
  const url = resolveUrl(link[ATTRIBUTES].href ?? "", link[DOCUMENT]);
  return url === null || host("sheets.is_refused", url);
}

function process(link) {
  const { rel = "", href } = link[ATTRIBUTES];
  if (!href) return;
  const relations = toLowerCase(rel);
  if (includes(relations, "stylesheet")) {
    noteOwnerChanged(link);
    queueLoadEvent(link, isRefused);
  } else if (includes(relations, "preload") || relations === "prefetch") {
    queueLoadEvent(link, () => false);
  }
}

/** @element link */
export class HTMLLinkElement extends HTMLElement {
  get relList() {
    return load("dom/token-list.js").tokenListOf(this, "rel", RELATIONS);
  }
  set relList(value) {
    setAttribute(this, "rel", `${value}`);
  }
  get sizes() {
    return load("dom/token-list.js").tokenListOf(this, "sizes");
  }
  set sizes(value) {
    setAttribute(this, "sizes", `${value}`);
  }
  get sheet() {
    return load("cssom/style-sheet.js").styleSheetOf(this);
  }
  [ON_CONNECT]() {
    process(this);
  }
  [ON_DISCONNECT]() {
    noteOwnerChanged(this);
  }
  [ON_ATTRIBUTE](name, value, old) {
    if (!this[CONNECTED] || value === old) return;
    if (name === "media" || name === "disabled") invalidateStyle(this[DOCUMENT]);
    if (name !== "href" && name !== "rel") return;
    noteOwnerChanged(this);
    process(this);
  }
}
reflect(HTMLLinkElement, {
  strings:
    "rel as media type hreflang integrity charset rev target referrerPolicy fetchPriority imageSrcset imageSizes",
  booleans: "disabled",
  urls: "href",
  nullable: "crossOrigin",
});
