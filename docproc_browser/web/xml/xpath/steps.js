// A step is a function from a node to the nodes that it selects, in document order.
// https://www.w3.org/TR/xpath-10/#section-Location-Steps
import {
  ATTRIBUTE_NODE,
  COMMENT_NODE,
  DOCUMENT,
  DOCUMENT_TYPE_NODE,
  ELEMENT_NODE,
  HTML_NS,
  NAME,
  PARENT,
  PROCESSING_INSTRUCTION_NODE,
  STATE,
  TYPE,
} from "../../dom/fields.js";
import { isText } from "../../dom/text-editing.js";
import { findElements } from "../../dom/traversal.js";
import { AXES, inDocumentOrder, isReverseAxis } from "./axes.js";
import { toBoolean } from "./values.js";

export const NODE_TESTS = {
  __proto__: null,
  node: () => (node) => node[TYPE] !== DOCUMENT_TYPE_NODE,
  text: () => isText,
  comment: () => (node) => node[TYPE] === COMMENT_NODE,
  "processing-instruction": (target) => (node) =>
    node[TYPE] === PROCESSING_INSTRUCTION_NODE && (target === undefined || node[NAME] === target),
};

/** https://html.spec.whatwg.org/multipage/infrastructure.html#interactions-with-xpath-and-xslt */
export function nameTest(axis, namespace, name) {
  const type = axis === "attribute" ? ATTRIBUTE_NODE : ELEMENT_NODE;
  const lowerName = name.toLowerCase();
  return (node) => {
    if (node[TYPE] !== type) return false;
    if (name === "*") return namespace === null || node.namespaceURI === namespace;
    const isHtml = node[DOCUMENT][STATE].isHtml;
    const wanted = namespace ?? (isHtml && type === ELEMENT_NODE ? HTML_NS : null);
    return (node.localName === name || (isHtml && node.localName === lowerName)) && node.namespaceURI === wanted;
  };
}

export function applyPredicates(nodes, predicates) {
  for (const predicate of predicates) {
    const size = nodes.length;
    nodes = nodes.filter((node, index) => {
      const value = predicate({ node, position: index + 1, size });
      return typeof value === "number" ? value === index + 1 : toBoolean(value);
    });
  }
  return nodes;
}

export function axisStep(axis, test, predicates = []) {
  return (node) => {
    const nodes = applyPredicates(AXES[axis](node).filter(test), predicates);
    return isReverseAxis(axis) ? nodes.reverse() : nodes;
  };
}

/** //name as one search, which builds only the elements of that name. Positions still count among siblings. */
export function searchStep(name, test, predicates) {
  const hint = /^[a-z][\w-]*$/i.test(name) ? name : "*";
  return (root) => {
    const elements = findElements(root, hint, test);
    if (predicates.length === 0) return elements;
    const families = [...Map.groupBy(elements, (element) => element[PARENT]).values()];
    const kept = new Set(families.flatMap((siblings) => applyPredicates(siblings, predicates)));
    return elements.filter((element) => kept.has(element));
  };
}

export function followSteps(nodes, steps) {
  for (const step of steps) nodes = nodes.length === 1 ? step(nodes[0]) : inDocumentOrder(nodes.flatMap(step));
  return nodes;
}
