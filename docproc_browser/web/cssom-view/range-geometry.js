// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface. Text has no box, so its element's stands in.
import { ATTRIBUTES, PARENT } from "../dom/fields.js";
import { DOMRect } from "../geometry/rect.js";

function enclosingElement(range) {
  const node = range.commonAncestorContainer;
  const element = node[ATTRIBUTES] ? node : node[PARENT];
  return element?.[ATTRIBUTES] ? element : null;
}

/** @partial Range */
export class RangeGeometry {
  getBoundingClientRect() {
    return enclosingElement(this)?.getBoundingClientRect() ?? new DOMRect();
  }
  getClientRects() {
    return enclosingElement(this)?.getClientRects() ?? [];
  }
}
