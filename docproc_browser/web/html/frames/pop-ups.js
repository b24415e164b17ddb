// https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps
import { loop, realm } from "../../host.js";
import { observe } from "../../record/observe.js";
import { navigate } from "../navigation.js";
import { resolveUrl } from "../urls.js";
import { createNavigable, ensureRealm, findNavigable } from "./navigable.js";
import { windowFor } from "./window-proxy.js";

/** @global */
export function open(address = "", target = "_blank", features = "") {
  const url = `${address}` === "" ? null : resolveUrl(address);
  if (url === null && `${address}` !== "") throw new DOMException(`'${address}' is not a valid URL`, "SyntaxError");
  const name = `${target}` || "_blank";
  let navigable = findNavigable(name);
  const isNew = navigable === null;
  // A browser lets a visitor's click open a window, and pages go on to steer it.
  if (isNew && (realm.settings.allowPopups || (loop.cause !== "" && url === null))) {
    navigable = createNavigable(null, name === "_blank" ? "" : name, () => {});
  }
  if (navigable === null || ensureRealm(navigable) === null) {
    if (!url?.startsWith("javascript:")) observe(url, "popup");
    return null;
  }
  if (url !== null && url !== "about:blank") navigate(navigable, url, { kind: isNew ? "popup" : "navigation" });
  return /\bno(opener|referrer)\b/.test(features) ? null : windowFor(navigable);
}

/** A pop-up stays in the record after it closes. @global */
export function close() {
  const { navigable } = realm;
  if (!navigable.isTop && navigable.parent === null) navigable.isClosed = true;
}
