// Finds the declaration that wins. engine/css/cascade.py sorts the few that could. https://drafts.csswg.org/css-cascade/
import { ATTRIBUTES, DOCUMENT, HOST, NAME, PARENT, SHADOW, STATE, extrasOf } from "../dom/fields.js";
import { hasToken } from "../dom/tokens.js";
import { agent, ask, host } from "../host.js";
import { compileList, compileSelector } from "../selectors/match.js";
import { create, includes, setPrototypeOf, toLowerCase } from "../webidl/intrinsics.js";
import { activeScopeOf } from "./scopes.js";

// A declaration is [selector, ancestor's name, weight, value, property]. The weights go with engine/css/cascade.py's.
const USER_AGENT = 10;
const INLINE = 30;
const INLINE_IMPORTANT = 45;

/** The parent in the flat tree, if that is an element. */
export function styleParentOf(element) {
  const parent = agent.shadows?.flatParentOf(element) ?? element[PARENT];
  return parent?.[ATTRIBUTES] === undefined ? null : parent;
}

function addRecord(element, outer) {
  const { id = "", class: classes = "" } = element[ATTRIBUTES];
  const names = id === "" && classes === "" ? "" : toLowerCase(` ${id} ${classes}`);
  return (extrasOf(element).styleRecord = {
    __proto__: null,
    version: agent.version,
    scope: outer.scope,
    key: `${element[NAME]}#${id} ${classes}`,
    lineage: outer.lineage + names,
    values: create(null),
  });
}

/** What is known of a connected element's style, until anything in the document changes. */
export function styleRecordOf(element) {
  let record = extrasOf(element).styleRecord;
  if (record?.version === agent.version) return record;
  const stale = [];
  let node = element;
  do {
    stale[stale.length] = node;
    node = node[PARENT];
    record = node[ATTRIBUTES] === undefined ? { scope: activeScopeOf(node), lineage: "" } : extrasOf(node).styleRecord;
  } while (node[ATTRIBUTES] !== undefined && record?.version !== agent.version);
  for (let i = stale.length - 1; i >= 0; i--) record = addRecord(stale[i], record);
  return record;
}

const tests = create(null);

function compile(text) {
  const selector = host("selectors.parse", text)[0];
  const test = compileSelector(selector);
  const { 0: pseudo, 1: argument } = selector.element ?? [];
  if (pseudo === "part")
    return (element, root) =>
      hasToken(element[ATTRIBUTES].part, argument) && test(styleRecordOf(element).scope.root[HOST], root);
  if (pseudo !== "slotted") return test;
  const slotted = compileList(argument);
  return (element, root) => slotted(element, root) && test(agent.shadows.assignedSlotOf(element), root);
}

function strongestIn(scope, element, record, name, target, ignoresAuthor) {
  const candidates = (scope.candidates[`${name} ${target} ${record.key}`] ??= host(
    "sheets.candidates",
    scope.numbers,
    name,
    target,
    element[NAME],
    element[ATTRIBUTES].id ?? "",
    element[ATTRIBUTES].class ?? "",
  ));
  const { root } = scope;
  const start = root[HOST] === undefined ? root[DOCUMENT].documentElement : root;
  for (let i = 0; i < candidates.length; i++) {
    const candidate = candidates[i];
    if (ignoresAuthor && candidate[2] !== USER_AGENT) continue;
    if (scope === record.scope && !includes(record.lineage, candidate[1])) continue;
    if (candidate[0] === element[NAME] || (tests[candidate[0]] ??= compile(candidate[0]))(element, start))
      return candidate;
  }
  return null;
}

/** Between trees, the outer one's normal declarations win, and the inner one's important ones. */
function acrossTrees(outer, inner) {
  if (outer === null || inner === null) return outer ?? inner;
  return inner[2] > INLINE || outer[2] === USER_AGENT ? inner : outer;
}

function withShadowRules(winner, element, record, name) {
  const from = (root, target) => strongestIn(activeScopeOf(root), element, record, name, target, false);
  const { root } = record.scope;
  if (root[HOST] !== undefined && "part" in element[ATTRIBUTES])
    winner = acrossTrees(from(styleRecordOf(root[HOST]).scope.root, "part"), winner);
  if (agent.shadows.assignedSlotOf(element) !== null)
    winner = acrossTrees(winner, from(element[PARENT][SHADOW], "slotted"));
  return element[SHADOW] === undefined ? winner : acrossTrees(winner, from(element[SHADOW], "host"));
}

/** The declarations of the style attribute, by longhand: [is important, value, property]. */
export function inlineDeclarationsOf(element) {
  const { style } = element[ATTRIBUTES];
  if (!style) return undefined;
  const extras = extrasOf(element);
  if (extras.inlineText !== style)
    extras.inline = setPrototypeOf(ask("style.cascaded", style, element[DOCUMENT][STATE].isQuirks), null);
  extras.inlineText = style;
  return extras.inline;
}

/** The winning declaration of a longhand, or null. `pseudo` is a pseudo-element's name, or "". */
export function cascade(element, name, pseudo, ignoresAuthor = false) {
  const record = styleRecordOf(element);
  const winner = strongestIn(record.scope, element, record, name, pseudo, ignoresAuthor);
  if (pseudo !== "" || ignoresAuthor) return winner;
  const inline = inlineDeclarationsOf(element)?.[name];
  const weight = inline === undefined ? 0 : inline[0] ? INLINE_IMPORTANT : INLINE;
  const own = weight > (winner?.[2] ?? 0) ? ["", "", weight, inline[1], inline[2]] : winner;
  return agent.shadows === null ? own : withShadowRules(own, element, record, name);
}
