// https://html.spec.whatwg.org/multipage/links.html#following-hyperlinks-2
import { ATTRIBUTES, CONNECTED, DOCUMENT, STATE } from "../dom/fields.js";
import { realmDisplaying } from "./frames/displaying.js";
import { resolveUrl } from "./urls.js";

/** https://html.spec.whatwg.org/multipage/semantics.html#get-an-element's-target */
function baseTargetOf(document) {
  const bases = document[STATE].baseElements ?? [];
  return bases.find((base) => base[CONNECTED] && "target" in base[ATTRIBUTES])?.[ATTRIBUTES].target ?? "";
}

export function navigateFrom(document, target, url, options) {
  realmDisplaying(document)
    ?.load("html/navigation.js")
    .navigateTarget(target || baseTargetOf(document), url, options);
}

export function followHyperlink(element, href) {
  const url = resolveUrl(href, element[DOCUMENT]);
  if (url !== null) navigateFrom(element[DOCUMENT], element[ATTRIBUTES].target, url);
}
