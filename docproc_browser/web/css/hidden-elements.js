// For the setting that drops hidden text.
import { DOCUMENT, NAME, SHADOW } from "../dom/fields.js";
import { reveal } from "../dom/native-tree.js";
import { childrenOf, findBuiltElements } from "../dom/traversal.js";
import { host } from "../host.js";
import { push, wordSet } from "../webidl/intrinsics.js";
import { computedValue, isInClosedDetails } from "./computed-values.js";
import { activeScopeOf } from "./scopes.js";

// Their text is left out anyway, or counts in spite of not being displayed. A page that hides all of itself is waiting.
const EXEMPT = wordSet("html head body title meta link base script style template noscript noframes area");

/** Builds every element below `root` that a rule or an attribute could hide. */
function revealCandidates(root) {
  const hints = host("sheets.hiding_hint", activeScopeOf(root).numbers);
  reveal(root[DOCUMENT], [...hints, "[style]", "summary"].join());
}

const isVisible = (element) => computedValue(element, "visibility") === "visible";

function isHidden(element) {
  if (element[NAME] in EXEMPT) return false;
  if (isInClosedDetails(element)) return true;
  if (computedValue(element, "display") === "none" || computedValue(element, "content-visibility") === "hidden")
    return true;
  // Unlike the others, visibility can be undone further down.
  return !isVisible(element) && findBuiltElements(element, isVisible, true).length === 0;
}

/** The set of elements whose text CSS hides. Their descendants need not be in it. */
export function findHiddenElements(document) {
  const hidden = new Set();
  const roots = [document];
  for (let r = 0; r < roots.length; r++) {
    revealCandidates(roots[r]);
    findBuiltElements(roots[r], (element) => {
      if (element[NAME] === "details") childrenOf(element);
      if (element[SHADOW] !== undefined) push(roots, element[SHADOW]);
      if (hidden.has(element.parentNode) || isHidden(element)) hidden.add(element);
    });
  }
  return hidden;
}
