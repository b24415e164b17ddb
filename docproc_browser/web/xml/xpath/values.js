// XPath's four types, with an array in document order for a node-set. https://www.w3.org/TR/xpath-10/#section-Expressions
import { ATTRIBUTE_NODE, DATA, TYPE } from "../../dom/fields.js";
import { descendantText } from "../../dom/traversal.js";
import { isArray } from "../../webidl/intrinsics.js";

export const stringValue = (node) => node[DATA] ?? (node[TYPE] === ATTRIBUTE_NODE ? node.value : descendantText(node));

export function toText(value) {
  return !isArray(value) ? `${value}` : value.length > 0 ? stringValue(value[0]) : "";
}

export function toNumber(value) {
  if (typeof value === "number" || typeof value === "boolean") return +value;
  return /^\s*-?(?:\d+\.?\d*|\.\d+)\s*$/.test(toText(value)) ? +toText(value) : NaN;
}

export const toBoolean = (value) => (isArray(value) ? value.length > 0 : !!value);

export function toNodes(value) {
  if (isArray(value)) return value;
  throw new TypeError("The value is not a node-set");
}

/** A comparison with a node-set holds if it holds for any of its nodes. */
function comparison(holds) {
  return (a, b) => {
    const hasBoolean = typeof a === "boolean" || typeof b === "boolean";
    const members = (value) => (!isArray(value) ? [value] : hasBoolean ? [toBoolean(value)] : value.map(stringValue));
    const others = members(b);
    return members(a).some((left) => others.some((right) => holds(left, right)));
  };
}

function areEqual(a, b) {
  if (typeof a === "boolean" || typeof b === "boolean") return toBoolean(a) === toBoolean(b);
  return typeof a === "number" || typeof b === "number" ? toNumber(a) === toNumber(b) : a === b;
}

const numeric = (operate) => (a, b) => operate(toNumber(a), toNumber(b));

export const OPERATORS = {
  __proto__: null,
  "=": comparison(areEqual),
  "!=": comparison((a, b) => !areEqual(a, b)),
  "<": comparison(numeric((a, b) => a < b)),
  "<=": comparison(numeric((a, b) => a <= b)),
  ">": comparison(numeric((a, b) => a > b)),
  ">=": comparison(numeric((a, b) => a >= b)),
  "+": numeric((a, b) => a + b),
  "-": numeric((a, b) => a - b),
  "*": numeric((a, b) => a * b),
  div: numeric((a, b) => a / b),
  mod: numeric((a, b) => a % b),
};
