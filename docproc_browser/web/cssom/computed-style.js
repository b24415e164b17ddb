// https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
import { computedValue, describeProperty, displayOf, fontSizeOf, isRendered } from "../css/computed-values.js";
import { ATTRIBUTES, CONNECTED } from "../dom/fields.js";
import { host, load } from "../host.js";
import { join, replaceAll, slice, toLowerCase, wordSet } from "../webidl/intrinsics.js";
import { createDeclaration } from "./style-declaration.js";

const SPACINGS = wordSet(
  "margin-top margin-right margin-bottom margin-left padding-top padding-right padding-bottom padding-left",
);
const BORDER_WIDTHS = wordSet("border-top-width border-right-width border-bottom-width border-left-width");
const toLength = (pixels) => `${Math.round(pixels * 1000) / 1000}px`;

/** https://drafts.csswg.org/cssom/#resolved-values */
function resolvedValue(element, name, pseudo) {
  if (name === "display") return displayOf(element, pseudo);
  const value = computedValue(element, name, pseudo);
  if (value === "currentcolor") return computedValue(element, "color", pseudo);
  if (name in BORDER_WIDTHS) return load("cssom-view/boxes.js").borderWidth(element, slice(name, 7, -6)) + "px";
  if (name === "line-height" && +value >= 0) return toLength(value * fontSizeOf(element, pseudo));
  if (pseudo !== "") return name === "content" && value === "normal" ? "none" : value;
  const isSize = name === "width" || name === "height";
  if (!(isSize || name in SPACINGS) || slice(value, -2) === "px" || !isRendered(element)) return value;
  const boxes = load("cssom-view/boxes.js");
  if (!isSize) return toLength(boxes.lengthOf(element, name) ?? 0);
  return boxes.isInline(element) ? value : toLength(boxes.usedSize(element, name));
}

let allNames;

class ComputedBlock {
  rule = null;
  constructor(element, pseudo) {
    this.element = element;
    this.pseudo = pseudo;
  }
  read(written) {
    const description = this.element[CONNECTED] ? describeProperty(written) : null;
    if (description === null) return "";
    const { 0: name, 3: longhands } = description;
    if (longhands.length === 0) return resolvedValue(this.element, name, this.pseudo);
    const values = [];
    for (let i = 0; i < longhands.length; i++) values[i] = resolvedValue(this.element, longhands[i], this.pseudo);
    return host("style.compose", name, join(values, "\n"));
  }
  write() {
    throw new DOMException("Computed styles are read-only", "NoModificationAllowedError");
  }
  replace() {
    this.write();
  }
  isImportant() {
    return false;
  }
  names() {
    return this.element[CONNECTED] ? (allNames ??= host("style.computed_names")) : [];
  }
  serialize() {
    return "";
  }
}

/** @global */
export function getComputedStyle(element, pseudo) {
  if (element?.[ATTRIBUTES] === undefined)
    throw new TypeError("getComputedStyle: parameter 1 is not of type 'Element'");
  const name = typeof pseudo === "string" ? toLowerCase(replaceAll(pseudo, ":", "")) : "";
  const isPseudo = name !== "" && (pseudo[0] === ":" || name === "before" || name === "after");
  return createDeclaration(new ComputedBlock(element, isPseudo ? name : ""));
}
