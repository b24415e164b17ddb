// https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, DOCUMENT } from "../dom/fields.js";
import { ask, host } from "../host.js";
import { defineProperty, split } from "../webidl/intrinsics.js";
import { reflectTokens } from "./reflected-types.js";
import { resolveUrl } from "./urls.js";

function urlOf(element) {
  const { href } = element[ATTRIBUTES];
  return href === undefined ? null : resolveUrl(href, element[DOCUMENT]);
}

function partOf(element, part) {
  const url = urlOf(element);
  return url === null ? (part === "protocol" ? ":" : "") : ask("url.parts", url)[part];
}

/** @partial HTMLAnchorElement HTMLAreaElement: protocol username password host hostname port pathname search hash relList */
export class HyperlinkUtils {
  get origin() {
    return partOf(this, "origin");
  }
  toString() {
    return urlOf(this) ?? this[ATTRIBUTES].href ?? "";
  }
}
reflectTokens(HyperlinkUtils, "relList", "rel", "noreferrer noopener opener");

for (const part of split("protocol username password host hostname port pathname search hash", " ")) {
  defineProperty(HyperlinkUtils.prototype, part, {
    __proto__: null,
    get() {
      return partOf(this, part);
    },
    set(value) {
      const url = urlOf(this);
      if (url !== null) setAttribute(this, "href", host("url.with_part", url, part, `${value}`).href);
    },
  });
}
