// Inheritance, defaulting and units. https://drafts.csswg.org/css-cascade/#computed
import { ATTRIBUTES, CONNECTED, DOCUMENT, NAME, PARENT, SHADOW, isHtmlElement } from "../dom/fields.js";
import { agent, ask, load } from "../host.js";
import { includes, slice, wordSet } from "../webidl/intrinsics.js";
import { BOX_PROPERTIES, cascade, defaultDeclaration, styleParentOf, styleRecordOf } from "./cascade.js";

const descriptions = { __proto__: null, ...BOX_PROPERTIES };

/** [usual name, initial value, whether it is inherited, longhands], or null. */
export function describeProperty(name) {
  return (descriptions[name] ??= ask("style.describe", name));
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

function specifiedValue(element, record, name, pseudo, winner) {
  if (winner?.[1] === "revert" || winner?.[1] === "revert-layer")
    winner = defaultDeclaration(element, record, name, pseudo);
  if (winner === undefined) return "unset";
  const { 1: value, 2: property } = winner;
  return includes(value, "var(") || includes(value, "env(")
    ? load("css/variables.js").substituteDeclaration(element, pseudo, name, property, value)
    : value;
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
  const record = styleRecordOf(element);
  if (pseudo !== "")
    return (record.values[`${name} ${pseudo}`] ??=
      ownValue(element, record, name, pseudo) ?? computedValue(element, name));
  return (record.values[name] ??= ownValue(element, record, name, "") ?? inheritedValue(element, name));
}

/** Null where the value is the parent's. */
function ownValue(element, record, name, pseudo) {
  const { 1: initial, 2: isInherited } = descriptions[name] ?? describeProperty(name);
  const winner = cascade(element, record, name, pseudo);
  if (winner === undefined) return isInherited ? null : initial;
  const key = pseudo === "" ? name : `${name} ${pseudo}`;
  record.values[key] = initial; // what a cycle of variables finds
  const value = specifiedValue(element, record, name, pseudo, winner);
  record.values[key] = undefined;
  if (value === "inherit" || (value === "unset" && isInherited) || (value === "currentcolor" && name === "color"))
    return null;
  return value === "initial" || value === "unset" ? initial : absolutize(element, name, pseudo, value);
}

function inheritedValue(element, name) {
  const heirs = [];
  let value = null;
  while (value === null && (element = styleParentOf(element)) !== null) {
    const record = (heirs[heirs.length] = styleRecordOf(element));
    value = record.values[name] ?? ownValue(element, record, name, "");
  }
  value ??= describeProperty(name)[1];
  for (let i = 0; i < heirs.length; i++) heirs[i].values[name] = value;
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

export const isInClosedDetails = (node) =>
  isHtmlElement(node[PARENT], "details") && !("open" in node[PARENT][ATTRIBUTES]) && node[NAME] !== "summary";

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
