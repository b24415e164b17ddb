// Internet Explorer's members of elements.
import { ATTRIBUTES, DOCUMENT, HTML_NS, NAME, NAMESPACE, PARENT, STATE, extrasOf } from "../dom/fields.js";
import { Node } from "../dom/node.js";
import { childrenOf } from "../dom/traversal.js";
import { load } from "../host.js";
import { allBelow } from "../html/all-collection.js";
import { create, getPrototypeOf, indexOf, setPrototypeOf, toLowerCase, window } from "../webidl/intrinsics.js";

const { get: getProperty } = Reflect;
let lastUniqueNumber = 0;

export class ExplorerElement {
  get all() {
    return allBelow(this);
  }
  get document() {
    return this[DOCUMENT];
  }
  get currentStyle() {
    return window.getComputedStyle(this);
  }
  get runtimeStyle() {
    return (extrasOf(this).runtimeStyle ??= this[DOCUMENT].createElement("div").style);
  }
  get styleSheet() {
    return this[NAME] === "style" || this[NAME] === "link"
      ? load("explorer/style-sheet.js").styleSheetOf(this)
      : undefined;
  }
  get readyState() {
    return extrasOf(this).readyState;
  }
  get sourceIndex() {
    return indexOf(allBelow(this[DOCUMENT])[STATE].elements(), this);
  }
  get uniqueID() {
    return (extrasOf(this).uniqueId ??= `ms__id${++lastUniqueNumber}`);
  }
  /** Its children stay, unless `deep` is set. */
  removeNode(deep) {
    this.replaceWith(...(deep ? [] : childrenOf(this)));
    return this;
  }
  replaceNode(other) {
    this[PARENT]?.replaceChild(other, this);
    return this;
  }
  swapNode(other) {
    const place = this[DOCUMENT].createComment("");
    other.replaceWith(place);
    this.replaceWith(other);
    place.replaceWith(this);
    return this;
  }
  setActive() {
    this.focus();
  }
  /** Libraries poll it to learn when the document is parsed. */
  doScroll() {
    if (this[DOCUMENT][STATE].readyState === "loading") throw new Error("The data is not yet available");
  }
  setCapture() {}
  releaseCapture() {}
  addBehavior() {}
}

/** An attribute that no property reflects is a property itself: <tr href="..."> has row.href. */
export function exposeAttributes() {
  const get = (target, key, node) =>
    key in target || typeof key !== "string" || node[NAMESPACE] !== HTML_NS
      ? getProperty(target, key, node)
      : node[ATTRIBUTES]?.[toLowerCase(key)];
  setPrototypeOf(Node.prototype, new Proxy(create(getPrototypeOf(Node.prototype)), { __proto__: null, get }));
}
