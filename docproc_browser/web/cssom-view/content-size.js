// A guess at how much room an element's content takes. It consults no style sheet and builds no node.
import { inlineDeclarationsOf } from "../css/cascade.js";
import { pixelsOf } from "../css/computed-values.js";
import { ATTRIBUTES, DATA, FIRST, NAME, NEXT, PARENT, SHADOW, TEXT_NODE, TYPE, extrasOf } from "../dom/fields.js";
import { hasNoBuiltChildren, nativeText } from "../dom/native-tree.js";
import { agent, load } from "../host.js";
import { trim, wordSet } from "../webidl/intrinsics.js";

// Content beyond this many nodes counts as this many more lines, so that a measurement's cost is bounded.
const MAX_NODES = 120;
const LINE_STARTERS = wordSet("p div li tr br h1 h2 h3 h4 h5 h6 dt dd section article pre hr option");
const NEVER_SHOWN = wordSet("head script style template noscript link meta title defs");
export const REPLACED = wordSet("img svg canvas video iframe embed object input select textarea audio");

/** { characters, lines, pixels }: the text's length, the lines that elements start, and the heights that they state. */
export function measureContent(root) {
  const content = { __proto__: null, characters: 0, lines: 0, pixels: 0 };
  const top = root[SHADOW] ?? root;
  let node = top;
  let budget = MAX_NODES;
  while (node !== null && budget-- > 0) {
    let next = addNode(content, node, node === top) ? node[FIRST] : null;
    for (; next === null && node !== top; node = node[PARENT]) next = node[NEXT];
    node = next;
  }
  if (node !== null) content.lines += MAX_NODES;
  if (top !== root && content.characters === 0) content.characters = trim(root.textContent).length;
  return content;
}

/** Returns whether the node's children count too. */
function addNode(content, node, isRoot) {
  if (node[TYPE] === TEXT_NODE) content.characters += trim(node[DATA]).length;
  if (node[ATTRIBUTES] === undefined) return isRoot;
  if (!isRoot) {
    const inline = inlineDeclarationsOf(node);
    if (node[NAME] in NEVER_SHOWN || "hidden" in node[ATTRIBUTES] || inline?.display?.[1] === "none") return false;
    const height = inline?.height ? pixelsOf(inline.height[1]) : +node[ATTRIBUTES].height;
    if (height >= 0) {
      content.pixels += height;
      return false;
    }
    if (node[NAME] in LINE_STARTERS || node[NAME] in REPLACED) content.lines++;
  }
  if (node[NAME] === "slot" && agent.shadows !== null) {
    const assigned = load("dom/shadow/flat-tree.js").assignedNodesOf(node);
    for (let i = 0; i < assigned.length && i < MAX_NODES; i++)
      content.characters += trim(assigned[i].textContent).length;
    if (assigned.length > 0) return false;
  }
  if (!hasNoBuiltChildren(node)) return true;
  content.characters += extrasOf(node).unbuiltLength ??= trim(nativeText(node)).length;
  return false;
}
