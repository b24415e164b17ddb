// The frame that displays a document need not be the one that made its elements.
import { DOCUMENT, STATE } from "../../dom/fields.js";
import { load, realm } from "../../host.js";

/** Null for a document that is not displayed. */
export function realmDisplaying(document) {
  const { window } = document[STATE];
  return window === realm.window ? realm : window && load("html/frames/window-proxy.js").realmOf(window);
}

export const framesOf = (element) => realmDisplaying(element[DOCUMENT])?.load("html/frames/container.js");
