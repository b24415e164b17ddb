// Slots, and the tree as it is displayed. https://dom.spec.whatwg.org/#finding-slots-and-slotables
import { agent } from "../../host.js";
import { queueMicrotask } from "../../webidl/intrinsics.js";
import { fireEvent } from "../dispatch.js";
import { ATTRIBUTES, COMMENT_NODE, EXTRAS, HOST, PARENT, SHADOW, extrasOf, isHtmlElement } from "../fields.js";
import { addWatcher } from "../mutation.js";
import { childrenOf, findElements, rootOf } from "../traversal.js";

function slotsOf(root) {
  const extras = extrasOf(root);
  if (extras.slotsVersion !== agent.treeVersion)
    extras.slots = findElements(root, "slot", (each) => isHtmlElement(each, "slot"));
  extras.slotsVersion = agent.treeVersion;
  return extras.slots;
}

export function assignedSlotOf(node) {
  const root = node[PARENT]?.[SHADOW];
  if (root === undefined || node.nodeType === COMMENT_NODE) return null;
  const name = node[ATTRIBUTES]?.slot ?? "";
  const takes =
    root.slotAssignment === "manual"
      ? (slot) => slot[EXTRAS]?.manualNodes?.includes(node)
      : (slot) => (slot[ATTRIBUTES].name ?? "") === name;
  return slotsOf(root).find(takes) ?? null;
}

export function assignedNodesOf(slot) {
  const host = rootOf(slot)[HOST];
  return host === undefined ? [] : childrenOf(host).filter((node) => assignedSlotOf(node) === slot);
}

/** An element's children in the flat tree, or null where they are its own. */
export function flatChildrenIfOther(element) {
  if (element[SHADOW] !== undefined) return childrenOf(element[SHADOW]);
  const assigned = isHtmlElement(element, "slot") ? assignedNodesOf(element) : null;
  return assigned?.length > 0 ? assigned : null;
}

/** Null for a root, and for a host's child that no slot shows. */
export function flatParentOf(node) {
  const parent = node[PARENT];
  return parent?.[SHADOW] === undefined ? (parent?.[HOST] ?? parent) : assignedSlotOf(node);
}

const changedRoots = new Set();

function fireSlotChanges() {
  const roots = [...changedRoots];
  changedRoots.clear();
  for (const slot of roots.flatMap(slotsOf)) {
    const before = extrasOf(slot).lastAssigned ?? [];
    const now = (slot[EXTRAS].lastAssigned = assignedNodesOf(slot));
    if (now.length !== before.length || now.some((node, index) => node !== before[index]))
      fireEvent(slot, "slotchange", true);
  }
}

export function signalSlotChange(root) {
  if (root?.[HOST] === undefined) return;
  if (changedRoots.size === 0) queueMicrotask(fireSlotChanges);
  changedRoots.add(root);
}

if (agent.shadows === null) {
  agent.shadows = { __proto__: null, assignedSlotOf, flatChildrenIfOther, flatParentOf, rootOf };
  addWatcher({
    __proto__: null,
    childList(parent) {
      signalSlotChange(parent[SHADOW]);
      signalSlotChange(rootOf(parent));
    },
    attribute(element, name) {
      if (name === "slot") signalSlotChange(element[PARENT]?.[SHADOW]);
      else if (name === "name") signalSlotChange(rootOf(element));
    },
  });
}
