// https://dom.spec.whatwg.org/#scope-match-a-selectors-string
import { ATTRIBUTES, DOCUMENT, PARENT, STATE } from "../dom/fields.js";
import { reveal, revealWithin } from "../dom/native-tree.js";
import { createStaticList } from "../dom/node-list.js";
import {
  candidatesForId,
  findBuiltElements,
  findElements,
  findIndexed,
  isInclusiveAncestor,
  rootOf,
} from "../dom/traversal.js";
import { ask } from "../host.js";
import { create } from "../webidl/intrinsics.js";
import { compileCompound, compileList } from "./match.js";

const queries = create(null);

function compileQuery(text) {
  const selectors = ask("selectors.parse", text);
  if (selectors === null) throw new DOMException(`'${text}' is not a valid selector`, "SyntaxError");
  const required = selectors.length === 1 ? requiredId(selectors[0]) : null;
  return { __proto__: null, selectors, test: compileList(selectors), required };
}

function queryOf(text) {
  return (queries[text] ??= compileQuery(text));
}

/** Whether the compound at this index, above 0, stands for an ancestor of each match and not for a sibling of one. */
const isAncestorAt = (compounds, i) => compounds[i - 1].combinator === " " || compounds[i - 1].combinator === ">";

/** A compound that every match has as an ancestor, and that few elements match. */
function narrowAncestor({ compounds }) {
  if (compounds[0].native[0] === "[") return null;
  for (let i = 1; i < compounds.length; i++) {
    const { parts } = compounds[i];
    const kind = parts[parts.length - 1]?.[0];
    if (isAncestorAt(compounds, i) && (kind === "id" || kind === "class")) return compounds[i];
  }
  return null;
}

/** Builds as little as lets the search skip everything unbuilt: for `.menu a`, only the anchors in menus. */
function revealMatches(root, selector) {
  const hint = selector.compounds[0].native;
  const { native } = root[DOCUMENT][STATE];
  if (native.revealed[hint] === native.generation) return;
  const ancestor = narrowAncestor(selector);
  const test = ancestor && compileCompound(ancestor);
  let isInside = ancestor === null;
  for (let node = root; !isInside && node?.[ATTRIBUTES]; node = node[PARENT]) isInside = test(node, root);
  const scopes = isInside ? null : findElements(root, ancestor.native, (element) => test(element, root));
  if (isInside) reveal(root, hint);
  else if (scopes.length > 0) revealWithin(scopes, hint);
}

/** The id that every match has, or one of its ancestors: { id, isOwn }. */
function requiredId({ compounds }) {
  for (let i = 0; i < compounds.length; i++) {
    const { parts } = compounds[i];
    if (i > 0 && !isAncestorAt(compounds, i)) continue;
    for (let j = 0; j < parts.length; j++)
      if (parts[j][0] === "id") return { __proto__: null, id: parts[j][1], isOwn: i === 0 };
  }
  return null;
}

export function select(root, text, onlyFirst = false) {
  const { selectors, test, required } = queryOf(text);
  const document = root[DOCUMENT];
  let top = root; // what must be searched
  if (required !== null && rootOf(root) === document) {
    const holders = candidatesForId(document, required.id);
    if (holders.length === 0) return [];
    if (holders.length === 1) {
      const isBelow = holders[0] !== root && isInclusiveAncestor(root, holders[0]);
      if (required.isOwn) return isBelow && test(holders[0], root) ? [holders[0]] : [];
      if (isBelow) top = holders[0];
    }
  }
  const indexed = selectors.length === 1 ? findIndexed(top, selectors[0].compounds[0].native, test) : null;
  if (indexed !== null) return indexed;
  if (document[STATE].native !== null) for (let i = 0; i < selectors.length; i++) revealMatches(top, selectors[i]);
  return findBuiltElements(top, test, onlyFirst, root);
}

export function matches(element, text) {
  return queryOf(text).test(element, element);
}

/** @partial Document DocumentFragment Element */
export class SelectorQueries {
  querySelector(selectors) {
    return select(this, `${selectors}`, true)[0] ?? null;
  }
  querySelectorAll(selectors) {
    return createStaticList(select(this, `${selectors}`));
  }
}

/** @partial Element */
export class SelectorMatching {
  matches(selectors) {
    return matches(this, `${selectors}`);
  }
  webkitMatchesSelector(selectors) {
    return matches(this, `${selectors}`);
  }
  closest(selectors) {
    const { test } = queryOf(`${selectors}`);
    for (let node = this; node?.[ATTRIBUTES]; node = node[PARENT]) if (test(node, this)) return node;
    return null;
  }
}
