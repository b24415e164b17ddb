// https://www.w3.org/TR/xpath-10/#corelib
import { qualifiedName } from "../../dom/element.js";
import { ATTRIBUTES, NAME } from "../../dom/fields.js";
import { splitTokens } from "../../dom/tokens.js";
import { findElementById, rootOf } from "../../dom/traversal.js";
import { isArray } from "../../webidl/intrinsics.js";
import { AXES, inDocumentOrder, placeOf } from "./axes.js";
import { stringValue, toBoolean, toNodes, toNumber, toText } from "./values.js";

const ofTexts =
  (compute) =>
  (_context, ...values) =>
    compute(...values.map(toText));
const ofNumber = (compute) => (_context, value) => compute(toNumber(value));
/** For the functions whose argument defaults to the context node. */
const ofValue =
  (compute) =>
  ({ node }, value = [node]) =>
    compute(value);
const ofFirstNode = (compute) => ofValue((value) => (toNodes(value).length > 0 && compute(value[0])) || "");

function substring(_context, text, start, length = Infinity) {
  const first = Math.round(toNumber(start));
  const end = first + Math.round(toNumber(length));
  return end > 1 ? toText(text).slice(Math.max(first - 1, 0), end - 1) : "";
}

function sum(value) {
  let total = 0;
  for (const node of toNodes(value)) total += toNumber([node]);
  return total;
}

function elementsById({ node }, value) {
  const ids = splitTokens(isArray(value) ? value.map(stringValue).join(" ") : toText(value));
  return inDocumentOrder(ids.map((id) => findElementById(rootOf(placeOf(node)), id)).filter((found) => found !== null));
}

function isInLanguage({ node }, language) {
  const declared = AXES["ancestor-or-self"](node).find((each) => each[ATTRIBUTES]?.["xml:lang"] !== undefined);
  return (
    !!declared && `${declared[ATTRIBUTES]["xml:lang"]}-`.toLowerCase().startsWith(`${toText(language)}-`.toLowerCase())
  );
}

function translate(text, from, to) {
  return text.replace(/./gs, (character) =>
    from.includes(character) ? (to[from.indexOf(character)] ?? "") : character,
  );
}

/** The least and the most arguments, and the function of the context and their values. */
export const FUNCTIONS = {
  __proto__: null,
  last: [0, 0, ({ size }) => size],
  position: [0, 0, ({ position }) => position],
  count: [1, 1, ofValue((value) => toNodes(value).length)],
  id: [1, 1, elementsById],
  "local-name": [0, 1, ofFirstNode((node) => node[NAME] ?? node.localName)],
  "namespace-uri": [0, 1, ofFirstNode((node) => node.namespaceURI)],
  name: [0, 1, ofFirstNode((node) => (node[ATTRIBUTES] ? qualifiedName(node) : (node[NAME] ?? node.name)))],
  string: [0, 1, ofValue(toText)],
  concat: [2, Infinity, ofTexts((...texts) => texts.join(""))],
  "starts-with": [2, 2, ofTexts((text, start) => text.startsWith(start))],
  contains: [2, 2, ofTexts((text, part) => text.includes(part))],
  "substring-before": [2, 2, ofTexts((text, part) => text.slice(0, Math.max(text.indexOf(part), 0)))],
  "substring-after": [
    2,
    2,
    ofTexts((text, part) => (text.includes(part) ? text.slice(text.indexOf(part) + part.length) : "")),
  ],
  substring: [2, 3, substring],
  "string-length": [0, 1, ofValue((value) => toText(value).length)],
  "normalize-space": [0, 1, ofValue((value) => splitTokens(toText(value)).join(" "))],
  translate: [3, 3, ofTexts(translate)],
  boolean: [1, 1, ofValue(toBoolean)],
  not: [1, 1, ofValue((value) => !toBoolean(value))],
  true: [0, 0, () => true],
  false: [0, 0, () => false],
  lang: [1, 1, isInLanguage],
  number: [0, 1, ofValue(toNumber)],
  sum: [1, 1, ofValue(sum)],
  floor: [1, 1, ofNumber(Math.floor)],
  ceiling: [1, 1, ofNumber(Math.ceil)],
  round: [1, 1, ofNumber(Math.round)],
};
