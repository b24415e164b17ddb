// The frames of this realm's iframe and frame elements.
import { fireEvent } from "../../dom/dispatch.js";
import { ATTRIBUTES, NAME } from "../../dom/fields.js";
import { load, realm } from "../../host.js";
import { queueTask } from "../event-loop.js";
import { resolveUrl } from "../urls.js";
import { createNavigable, destroyNavigable, ensureRealm, loadInto, showMarkup } from "./navigable.js";
import { windowFor } from "./window-proxy.js";

function navigableOf(element) {
  const { frames } = realm;
  for (let i = 0; i < frames.length; i++) if (frames[i].element === element) return frames[i];
  return null;
}

export function createFrame(element) {
  if (navigableOf(element) !== null) return;
  createNavigable(element, element[ATTRIBUTES].name ?? "", () =>
    queueTask(() => fireEvent(element, "load"), -Infinity),
  );
  processFrameAttributes(element, true);
}

export function destroyFrame(element) {
  const navigable = navigableOf(element);
  if (navigable !== null) destroyNavigable(navigable);
}

export function processFrameAttributes(element, isNew = false) {
  const navigable = navigableOf(element);
  const { [element[NAME] === "object" ? "data" : "src"]: src, srcdoc } = element[ATTRIBUTES];
  const url = (src?.trim() && resolveUrl(src)) || "about:blank";
  if (navigable === null) return;
  if (srcdoc !== undefined && element[NAME] === "iframe") {
    showMarkup(navigable, "about:srcdoc", srcdoc);
  } else if (url.startsWith("javascript:") || (isNew && url.startsWith("about:"))) {
    if (url.startsWith("javascript:") && ensureRealm(navigable)) load("html/navigation.js").navigate(navigable, url);
    fireEvent(element, "load");
  } else {
    loadInto(navigable, url);
  }
}

export function contentWindowOf(element) {
  const navigable = navigableOf(element);
  return navigable && windowFor(navigable);
}

export function contentDocumentOf(element) {
  const navigable = navigableOf(element);
  const inner = navigable && ensureRealm(navigable);
  return inner?.origin === realm.origin ? inner.document : null;
}
