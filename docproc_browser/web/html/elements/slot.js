// https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element
import { COMMENT_NODE, ELEMENT_NODE, HOST, TYPE, extrasOf, isHtmlElement } from "../../dom/fields.js";
import { assignedNodesOf, signalSlotChange } from "../../dom/shadow/flat-tree.js";
import { childrenOf, rootOf } from "../../dom/traversal.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

function flattened(node) {
  if (!isHtmlElement(node, "slot") || rootOf(node)[HOST] === undefined) return [node];
  const assigned = assignedNodesOf(node);
  return (assigned.length > 0 ? assigned : childrenOf(node).filter((child) => child[TYPE] !== COMMENT_NODE)).flatMap(
    flattened,
  );
}

/** @element slot */
export class HTMLSlotElement extends HTMLElement {
  assignedNodes(options) {
    return options?.flatten ? flattened(this).filter((node) => node !== this) : assignedNodesOf(this);
  }
  assignedElements(options) {
    return this.assignedNodes(options).filter((node) => node[TYPE] === ELEMENT_NODE);
  }
  assign(...nodes) {
    extrasOf(this).manualNodes = nodes;
    signalSlotChange(rootOf(this));
  }
}
reflect(HTMLSlotElement, { strings: "name" });
