// The window that every page sees. https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
import { extrasOf } from "../dom/fields.js";
import { load, realm } from "../host.js";
import { defineFixedValues } from "../webidl/interfaces.js";

// As in renderer/css/units.py.
export const VIEWPORT_WIDTH = 1280;
export const VIEWPORT_HEIGHT = 720;

// Of the one font, in ems.
export const CHARACTER_WIDTH = 0.5;
export const LINE_HEIGHT = 1.125;

/** How far an element is scrolled, or a document's viewport. */
export function scrollPositionOf(node) {
  return (extrasOf(node).scrollPosition ??= { __proto__: null, left: 0, top: 0 });
}

/** @partial Window: innerWidth innerHeight outerWidth outerHeight devicePixelRatio screenX screenY screenLeft screenTop */
export class WindowGeometry {
  get scrollX() {
    return scrollPositionOf(realm.document).left;
  }
  get scrollY() {
    return scrollPositionOf(realm.document).top;
  }
  get pageXOffset() {
    return scrollPositionOf(realm.document).left;
  }
  get pageYOffset() {
    return scrollPositionOf(realm.document).top;
  }
  scroll(x, y) {
    load("cssom-view/scrolling.js").scrollNode(realm.document, x, y, false);
  }
  scrollTo(x, y) {
    load("cssom-view/scrolling.js").scrollNode(realm.document, x, y, false);
  }
  scrollBy(x, y) {
    load("cssom-view/scrolling.js").scrollNode(realm.document, x, y, true);
  }
}
defineFixedValues(WindowGeometry, {
  innerWidth: VIEWPORT_WIDTH,
  innerHeight: VIEWPORT_HEIGHT,
  outerWidth: VIEWPORT_WIDTH,
  outerHeight: VIEWPORT_HEIGHT,
  devicePixelRatio: 1,
  screenX: 0,
  screenY: 0,
  screenLeft: 0,
  screenTop: 0,
});
