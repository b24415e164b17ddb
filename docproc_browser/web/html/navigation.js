// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
// The top document stays: where it would have gone is a link.
import { STATE } from "../dom/fields.js";
import { host, load, loop, realm } from "../host.js";
import { observe } from "../record/observe.js";
import { callingRealm, invokeCallback, queueTask } from "./event-loop.js";
import { preprocessScript } from "./preprocessors.js";
import { resolveUrl, withoutFragment } from "./urls.js";

function percentDecode(text) {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return unescape(escapes);
    }
  });
}

/** In a frame, a string that the script gives becomes the document. */
export function runJavaScriptUrl(url) {
  const { document, navigable } = realm;
  const evaluate = () => {
    const name = document[STATE].url;
    const result = host(
      "scripts.evaluate",
      preprocessScript(percentDecode(url.slice("javascript:".length)), name, null),
      name,
    );
    if (typeof result === "string" && !navigable.isTop)
      load("html/frames/navigable.js").showMarkup(navigable, "about:blank", result);
  };
  queueTask(() => invokeCallback(evaluate, undefined, []));
}

/** Sends a navigable to an absolute URL, on behalf of this realm. */
export function navigate(navigable, url, { kind = "navigation", method = "GET", replaces = false } = {}) {
  const target = navigable.realm;
  const isReachable = target !== null && target.origin === realm.origin;
  if (url.startsWith("javascript:")) {
    if (isReachable) target.load("html/navigation.js").runJavaScriptUrl(url);
  } else if (
    isReachable &&
    method === "GET" &&
    url.includes("#") &&
    withoutFragment(url) === withoutFragment(target.document[STATE].url)
  ) {
    target.load("html/history.js").navigateToFragment(url, replaces);
  } else {
    observe(url, kind, method);
    if (!navigable.isTop && method === "GET" && loop.cause === "")
      load("html/frames/navigable.js").loadInto(navigable, url);
  }
}

export function navigateByScript(navigable, text, replaces) {
  const url = resolveUrl(text, callingRealm().document);
  if (url === null) throw new DOMException(`'${text}' is not a valid URL`, "SyntaxError");
  navigate(navigable, url, { replaces });
}

/** Follows a link or submits a form to the browsing context that `target` names. */
export function navigateTarget(target, url, options = {}) {
  const navigable =
    target === "" || target === "_self" ? realm.navigable : load("html/frames/navigable.js").findNavigable(target);
  if (navigable !== null) navigate(navigable, url, options);
  else if (!url.startsWith("javascript:")) observe(url, options.kind ?? "popup", options.method);
}
