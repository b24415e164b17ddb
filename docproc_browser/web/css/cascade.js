// Finds the declaration that wins. renderer/css/cascade.py sorts the few that could. https://drafts.csswg.org/css-cascade/
import { ATTRIBUTES, DOCUMENT, EXTRAS, HOST, NAME, PARENT, SHADOW, STATE, extrasOf } from "../dom/fields.js";
import { hasToken } from "../dom/tokens.js";
import { agent, ask, host } from "../host.js";
import { compileList, compileSelector } from "../selectors/match.js";
import { assign, create, includes, setPrototypeOf } from "../webidl/intrinsics.js";
import { activeScopeOf } from "./scopes.js";

// A declaration is [weight, value, property]. The weights go with renderer/css/cascade.py's.
const USER_AGENT = 10;
const INLINE = 30;
const MAX_LINEAGE = 2000;

/** The properties that are looked up together, with their descriptions. */
export const BOX_PROPERTIES = setPrototypeOf(host("style.describe_box"), null);

/** The parent in the flat tree, if that is an element. */
export function styleParentOf(element) {
  const parent = agent.shadows?.flatParentOf(element) ?? element[PARENT];
  return parent?.[ATTRIBUTES] === undefined ? null : parent;
}

/** Changes with all that selectors see. Animations write to `style` in every frame, and that leaves it alone. */
const selectorVersion = () => agent.version - (agent.inlineWrites ?? 0);

function addMatches(element, outer) {
  const { id = "", class: classes = "" } = element[ATTRIBUTES];
  const lineage = outer.ownLineage;
  const isKnown = lineage !== "" && lineage.length < MAX_LINEAGE;
  return (extrasOf(element).styleMatches = {
    __proto__: null,
    version: selectorVersion(),
    scope: outer.scope,
    lineage, // the ids and classes of the ancestors, or "" where they are too many to be worth it
    ownLineage: !isKnown ? "" : id + classes === "" ? lineage : `${lineage}${id} ${classes} `,
    box: null, // the rules' winners for BOX_PROPERTIES
  });
}

function matchesOf(element) {
  const version = selectorVersion();
  const stale = [];
  let node = element;
  let matches = node[EXTRAS]?.styleMatches;
  while (node[ATTRIBUTES] !== undefined && matches?.version !== version) {
    stale[stale.length] = node;
    node = node[PARENT];
    matches = node[ATTRIBUTES] ? node[EXTRAS]?.styleMatches : { scope: activeScopeOf(node), ownLineage: " " };
  }
  for (let i = stale.length - 1; i >= 0; i--) matches = addMatches(stale[i], matches);
  return matches;
}

/** What is known of a connected element's style and size, until anything in the document changes. */
export function styleRecordOf(element) {
  const record = element[EXTRAS]?.styleRecord;
  if (record?.version === agent.version) return record;
  const matches = matchesOf(element);
  const inline = inlineDeclarationsOf(element);
  return (element[EXTRAS].styleRecord = {
    __proto__: null,
    version: agent.version,
    matches,
    inline,
    values: { __proto__: null },
  });
}

const tests = create(null);

function compile(text) {
  if (includes(text, "[style")) agent.selectsByStyle = true;
  const selector = ask("selectors.parse", text)[0];
  const test = compileSelector(selector);
  const { 0: pseudo, 1: argument } = selector.element ?? [];
  if (pseudo === "part")
    return (element, root) =>
      hasToken(element[ATTRIBUTES].part, argument) && test(matchesOf(element).scope.root[HOST], root);
  if (pseudo !== "slotted") return test;
  const slotted = compileList(argument);
  return (element, root) => slotted(element, root) && test(agent.shadows.assignedSlotOf(element), root);
}

/** The winning declarations among one tree's rules, by longhand. `longhand` is "" for all of BOX_PROPERTIES. */
function matchRules(scope, element, lineage, longhand, target, numbers = scope.numbers) {
  const { id = "", class: classes = "" } = element[ATTRIBUTES];
  const name = element[NAME];
  const key = `${numbers === ""} ${longhand} ${target} ${name}#${id}.${classes}<${lineage}`;
  const candidates = (scope.candidates[key] ??= ask(
    "sheets.candidates",
    numbers,
    longhand,
    target,
    name,
    id,
    classes,
    lineage,
  ));
  const { root } = scope;
  const winners = { __proto__: null };
  for (let i = 0; i < candidates.length; i++) {
    const { 0: selector, 1: declarations } = candidates[i];
    const start = selector !== "" && root[HOST] === undefined ? root.documentElement : root;
    if (selector === "" || (tests[selector] ??= compile(selector))(element, start)) assign(winners, declarations);
  }
  return winners;
}

/** Between trees, the outer one's normal declarations win, and the inner one's important ones. */
function acrossTrees(outer, inner) {
  if (outer === undefined || inner === undefined) return outer ?? inner;
  return inner[0] > INLINE || outer[0] === USER_AGENT ? inner : outer;
}

function withShadowRules(winner, element, matches, name) {
  const longhand = name in BOX_PROPERTIES ? "" : name;
  const from = (root, target) => matchRules(activeScopeOf(root), element, "", longhand, target)[name];
  const { root } = matches.scope;
  if (root[HOST] !== undefined && "part" in element[ATTRIBUTES])
    winner = acrossTrees(from(matchesOf(root[HOST]).scope.root, "part"), winner);
  if (agent.shadows.assignedSlotOf(element) !== null)
    winner = acrossTrees(winner, from(element[PARENT][SHADOW], "slotted"));
  return element[SHADOW] === undefined ? winner : acrossTrees(winner, from(element[SHADOW], "host"));
}

/** The declarations of the style attribute, by longhand. */
export function inlineDeclarationsOf(element) {
  const { style } = element[ATTRIBUTES];
  if (!style) return undefined;
  const extras = extrasOf(element);
  if (extras.inlineText !== style)
    extras.inline = setPrototypeOf(ask("style.cascaded", style, element[DOCUMENT][STATE].isQuirks), null);
  extras.inlineText = style;
  return extras.inline;
}

/** The winning declaration of a longhand, if any. `pseudo` is a pseudo-element's name, or "". */
export function cascade(element, { matches, inline: attribute }, name, pseudo) {
  if (pseudo !== "") return matchRules(matches.scope, element, matches.lineage, name, pseudo)[name];
  let winner = (
    name in BOX_PROPERTIES
      ? (matches.box ??= matchRules(matches.scope, element, matches.lineage, "", ""))
      : matchRules(matches.scope, element, matches.lineage, name, "")
  )[name];
  const inline = attribute?.[name];
  if (inline !== undefined && (winner === undefined || inline[0] > winner[0])) winner = inline;
  return agent.shadows === null ? winner : withShadowRules(winner, element, matches, name);
}

/** The same, as if the page had no style of its own. */
export function defaultDeclaration(element, { matches }, name, pseudo) {
  return matchRules(matches.scope, element, matches.lineage, name, pseudo, "")[name];
}
