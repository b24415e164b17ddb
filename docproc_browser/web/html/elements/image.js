// https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element
// No image is downloaded: each is taken to have loaded.
import { setAttribute } from "../../dom/attributes.js";
import { allocateElement } from "../../dom/create-element.js";
import { fireEvent } from "../../dom/dispatch.js";
import {
  ATTRIBUTES,
  CONNECTED,
  DOCUMENT,
  EXTRAS,
  HTML_NS,
  LISTENERS,
  ON_ATTRIBUTE,
  ON_CONNECT,
  STATE,
  extrasOf,
} from "../../dom/fields.js";
import { hasUnbuiltChildren } from "../../dom/native-tree.js";
import { loop, realm } from "../../host.js";
import { observe } from "../../record/observe.js";
import { push } from "../../webidl/intrinsics.js";
import { queueBlockingTask } from "../event-loop.js";
import { HTMLElement } from "../html-element.js";
import { parseInteger, reflectIntegers, reflectKeywords } from "../reflected-types.js";
import { reflect } from "../reflection.js";
import { resolveUrl } from "../urls.js";

// Pages have hundreds of images, so those that start together share one task.
let loading = null;

function startLoading(image) {
  if (image[DOCUMENT][STATE].window === null) return;
  if (loading === null) queueBlockingTask(finishLoading);
  push((loading ??= []), (extrasOf(image).request = { image, source: image[ATTRIBUTES].src, isPending: true }));
}

function finishLoading() {
  const requests = loading;
  loading = null;
  for (let i = 0; i < requests.length; i++) {
    const { image, source } = requests[i];
    const isCurrent = image[EXTRAS].request === requests[i];
    const isInSnapshot = isCurrent && image[CONNECTED] && loop.cause === "";
    requests[i].isPending = false;
    if (source && !isInSnapshot) observe(resolveUrl(source, image[DOCUMENT]), "image");
    const type = hasSource(image) ? "load" : "error";
    if (isCurrent && (image[LISTENERS] || `on${type}` in image[ATTRIBUTES])) fireEvent(image, type);
  }
}

const hasSource = (image) => !!(image[ATTRIBUTES].src || image[ATTRIBUTES].srcset);
const isComplete = (image) => !image[EXTRAS]?.request?.isPending;

// Scripts take a natural size of 0 for a broken image.
const naturalSize = (image, side) =>
  hasSource(image) && isComplete(image) ? parseInteger(image[ATTRIBUTES][side], 1, 1) : 0;

/** @element img */
export class HTMLImageElement extends HTMLElement {
  get complete() {
    return isComplete(this) || !hasSource(this);
  }
  get currentSrc() {
    return this.src;
  }
  get width() {
    return parseInteger(this[ATTRIBUTES].width, naturalSize(this, "width"));
  }
  set width(value) {
    setAttribute(this, "width", `${value | 0}`);
  }
  get height() {
    return parseInteger(this[ATTRIBUTES].height, naturalSize(this, "height"));
  }
  set height(value) {
    setAttribute(this, "height", `${value | 0}`);
  }
  get naturalWidth() {
    return naturalSize(this, "width");
  }
  get naturalHeight() {
    return naturalSize(this, "height");
  }
  async decode() {}
  [ON_ATTRIBUTE](name, value) {
    if ((name === "src" || name === "srcset") && value !== null) startLoading(this);
  }
  [ON_CONNECT]() {
    // A served image that a script first reaches after the page's load has loaded long ago.
    if (hasUnbuiltChildren(this) && this[DOCUMENT][STATE].readyState === "complete") return;
    const attributes = this[ATTRIBUTES];
    if (this[EXTRAS]?.request === undefined && ("src" in attributes || "srcset" in attributes)) startLoading(this);
  }
}
reflect(HTMLImageElement, {
  strings: "alt srcset sizes useMap name align border referrerPolicy",
  booleans: "isMap",
  urls: "src lowsrc longDesc",
  nullable: "crossOrigin",
});
reflectIntegers(HTMLImageElement, { hspace: 0, vspace: 0 });
reflectKeywords(HTMLImageElement, "loading", "lazy eager", "auto");
reflectKeywords(HTMLImageElement, "decoding", "sync async", "auto");
reflectKeywords(HTMLImageElement, "fetchPriority", "high low", "auto");

/** @global */
export function Image(width, height) {
  const image = allocateElement(realm.document, "img", HTML_NS);
  if (width !== undefined) setAttribute(image, "width", `${width >>> 0}`);
  if (height !== undefined) setAttribute(image, "height", `${height >>> 0}`);
  return image;
}
Image.prototype = HTMLImageElement.prototype;
