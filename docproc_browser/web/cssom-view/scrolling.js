// Scroll positions are remembered and announced. https://drafts.csswg.org/cssom-view/#scrolling
import { fireEvent } from "../dom/dispatch.js";
import { CONNECTED, DOCUMENT, STATE } from "../dom/fields.js";
import { queueTask } from "../html/event-loop.js";
import { scrollPositionOf } from "./viewport.js";

const FRAME_INTERVAL = 16;

function scrollingElementOf(document) {
  return document[STATE].isQuirks ? document.body : document.documentElement;
}

/** The root element scrolls the viewport. */
function scrolledBy(element) {
  return element === scrollingElementOf(element[DOCUMENT]) ? element[DOCUMENT] : element;
}

/** `x` may be an object with left and top. Positions have no upper end, since the content's size is only a guess. */
export function scrollNode(node, x, y, isRelative) {
  if (!node[CONNECTED]) return;
  const position = scrollPositionOf(node);
  const wanted = typeof x === "object" && x !== null ? x : { left: x, top: y };
  const move = (from, to) => (to === undefined ? from : Math.max(0, (isRelative ? from : 0) + (+to || 0)));
  const left = move(position.left, wanted.left);
  const top = move(position.top, wanted.top);
  if (left === position.left && top === position.top) return;
  position.left = left;
  position.top = top;
  if (position.task?.callback) return;
  position.task = queueTask(() => {
    position.task = null;
    fireEvent(node, "scroll", node === node[DOCUMENT]);
    fireEvent(node, "scrollend", node === node[DOCUMENT]);
  }, FRAME_INTERVAL);
}

/** @partial Element */
export class ElementScrolling {
  get scrollTop() {
    return scrollPositionOf(scrolledBy(this)).top;
  }
  set scrollTop(top) {
    scrollNode(scrolledBy(this), undefined, top, false);
  }
  get scrollLeft() {
    return scrollPositionOf(scrolledBy(this)).left;
  }
  set scrollLeft(left) {
    scrollNode(scrolledBy(this), +left, undefined, false);
  }
  scroll(x, y) {
    scrollNode(scrolledBy(this), x, y, false);
  }
  scrollTo(x, y) {
    scrollNode(scrolledBy(this), x, y, false);
  }
  scrollBy(x, y) {
    scrollNode(scrolledBy(this), x, y, true);
  }
  scrollIntoView() {}
  scrollIntoViewIfNeeded() {}
}

/** @partial Document */
export class DocumentScrolling {
  get scrollingElement() {
    return scrollingElementOf(this);
  }
}
