// https://html.spec.whatwg.org/multipage/urls-and-fetching.html
import { ATTRIBUTES, CONNECTED, STATE } from "../dom/fields.js";
import { host, realm } from "../host.js";
import { split } from "../webidl/intrinsics.js";

export function baseUrlOf(document) {
  if (document === null) return realm.workerUrl;
  const { baseElements, fallbackBaseUrl, url } = document[STATE];
  const fallback = fallbackBaseUrl ?? url;
  for (let i = 0; i < (baseElements?.length ?? 0); i++) {
    const { href } = baseElements[i][ATTRIBUTES];
    if (href !== undefined && baseElements[i][CONNECTED]) return host("url.resolve", href, fallback) ?? fallback;
  }
  return fallback;
}

export function currentBaseUrl() {
  return baseUrlOf(realm.document);
}

/** The absolute URL, or null. Its query is in the document's encoding, as that of a link is. */
export function resolveUrl(text, document = realm.document, encoding = document?.[STATE].encoding ?? "utf-8") {
  return host("url.resolve", `${text}`, baseUrlOf(document), encoding);
}

export const resolveAsUtf8 = (text, document = realm.document) => resolveUrl(text, document, "utf-8");
export const withoutFragment = (url) => split(url, "#")[0];
