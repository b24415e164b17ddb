// Inheritance, defaulting and units. https://drafts.csswg.org/css-cascade/#computed
import { CONNECTED, DOCUMENT, NAME, PARENT, SHADOW } from "../dom/fields.js";
import { agent, ask, host, load } from "../host.js";
import { create, includes, slice, wordSet } from "../webidl/intrinsics.js";
import { cascade, styleParentOf, styleRecordOf } from "./cascade.js";

const descriptions = create(null);

/** [usual name, initial value, whether it is inherited, longhands], or null. */
export function describeProperty(name) {
  return (descriptions[name] ??= host("style.describe", name));
}

const AS_SPECIFIED = wordSet("display position visibility float overflow-x overflow-y box-sizing content opacity");
const BLOCK_FORMS = {
  __proto__: null,
  inline: "block",
  "inline-block": "block",
  "inline-flex": "flex",
  "inline-grid": "grid",
  "inline-table": "table",
  "table-cell": "block",
};

export const pixelsOf = (value) => (slice(value, -2) === "px" ? +slice(value, 0, -2) : NaN);

export function fontSizeOf(element, pseudo = "") {
  return element === null ? 16 : pixelsOf(computedValue(element, "font-size", pseudo)) || 0;
}

function specifiedValue(element, name, pseudo) {
  let winner = cascade(element, name, pseudo);
  if (winner?.[3] === "revert" || winner?.[3] === "revert-layer") winner = cascade(element, name, pseudo, true);
  if (winner === null) return "unset";
  return includes(winner[3], "var(") || includes(winner[3], "env(")
    ? load("css/variables.js").substituteDeclaration(element, pseudo, name, winner[4], winner[3])
    : winner[3];
}

function absolutize(element, name, pseudo, value) {
  if (name in AS_SPECIFIED || name[1] === "-" || value === "auto" || pixelsOf(value) >= 0) return value;
  const root = element[DOCUMENT].documentElement;
  const parent = pseudo === "" ? styleParentOf(element) : element;
  const isFontSize = name === "font-size";
  const rootSize = includes(value, "rem") && !(isFontSize && element === root) ? fontSizeOf(root) : 16;
  const isRelative = isFontSize || name === "line-height" || includes(value, "e") || includes(value, "h");
  const fontSize = !isRelative ? 16 : isFontSize ? fontSizeOf(parent) : fontSizeOf(element, pseudo);
  return ask("style.compute", name, value, fontSize, rootSize);
}

/** The computed value of a longhand for a connected element. `display` is as specified: see displayOf. */
export function computedValue(element, name, pseudo = "") {
  const { 1: initial, 2: isInherited } = describeProperty(name);
  const heirs = [];
  let value;
  while (value === undefined) {
    const { values } = styleRecordOf(element);
    const key = pseudo === "" ? name : `${name} ${pseudo}`;
    value = values[key];
    if (value !== undefined) break;
    values[key] = initial; // what a cycle of variables finds
    heirs[heirs.length] = { values, key };
    const specified = specifiedValue(element, name, pseudo);
    if (
      specified === "inherit" ||
      (specified === "unset" && isInherited) ||
      (specified === "currentcolor" && name === "color")
    ) {
      if (pseudo === "") element = styleParentOf(element);
      pseudo = "";
      if (element === null) value = initial;
    } else {
      value = specified === "initial" || specified === "unset" ? initial : absolutize(element, name, pseudo, specified);
    }
  }
  for (let i = 0; i < heirs.length; i++) heirs[i].values[heirs[i].key] = value;
  return value;
}

export function isOutOfFlow(element, pseudo = "") {
  const position = computedValue(element, "position", pseudo);
  return position === "absolute" || position === "fixed" || computedValue(element, "float", pseudo) !== "none";
}

/** Whether the element lays out its children as flex or grid items. */
export function laysOutItems(element) {
  const display = element === null ? "" : computedValue(element, "display");
  return includes(display, "flex") || includes(display, "grid");
}

/** https://drafts.csswg.org/css-display/#transformations */
export function displayOf(element, pseudo = "") {
  const display = computedValue(element, "display", pseudo);
  if (!(display in BLOCK_FORMS)) return display;
  const parent = pseudo === "" ? styleParentOf(element) : element;
  return parent === null || laysOutItems(parent) || isOutOfFlow(element, pseudo) ? BLOCK_FORMS[display] : display;
}

/** Whether the element's own style or place keeps it from being displayed, whatever its ancestors' do. */
export function isLeftOut(element) {
  if (element[PARENT][SHADOW] !== undefined && agent.shadows.assignedSlotOf(element) === null) return true;
  return element[NAME] === "noscript" || computedValue(element, "display") === "none";
}

/** https://html.spec.whatwg.org/multipage/rendering.html#being-rendered */
export function isRendered(element) {
  if (!element[CONNECTED] || element[DOCUMENT].defaultView === null) return false;
  const unknown = [];
  let result;
  for (let node = element; result === undefined; node = styleParentOf(node)) {
    if (node === null) {
      result = true;
      break;
    }
    const record = (unknown[unknown.length] = styleRecordOf(node));
    result = record.isRendered ?? (isLeftOut(node) ? false : undefined);
  }
  for (let i = 0; i < unknown.length; i++) unknown[i].isRendered = result;
  return result;
}
