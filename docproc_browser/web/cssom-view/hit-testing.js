// https://drafts.csswg.org/cssom-view/#dom-document-elementsfrompoint
import { ATTRIBUTES, DOCUMENT } from "../dom/fields.js";
import { childrenOf } from "../dom/traversal.js";
import { boundingRectOf } from "./element-geometry.js";
import { VIEWPORT_HEIGHT, VIEWPORT_WIDTH } from "./viewport.js";

/** Innermost first. Siblings overlap here where a layout would push the later ones away, so the first counts. */
function elementsAt(root, x, y) {
  if (!(x >= 0 && y >= 0 && x <= VIEWPORT_WIDTH && y <= VIEWPORT_HEIGHT)) return [];
  const covers = (node) => {
    if (node[ATTRIBUTES] === undefined) return false;
    const { left, top, right, bottom } = boundingRectOf(node);
    return x >= left && x < right && y >= top && y < bottom;
  };
  const found = [];
  let node = root === root[DOCUMENT] ? root.documentElement : childrenOf(root).find(covers);
  for (; node; node = childrenOf(node).find(covers)) found.unshift(node);
  return found;
}

/** @partial Document ShadowRoot */
export class HitTesting {
  elementFromPoint(x, y) {
    return elementsAt(this, x, y)[0] ?? null;
  }
  elementsFromPoint(x, y) {
    return elementsAt(this, x, y);
  }
}
