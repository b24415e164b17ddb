// What may be inserted where. https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
import {
  ATTRIBUTE_NODE,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  ELEMENT_NODE,
  FIRST,
  HOST,
  NEXT,
  PARENT,
  SHADOW,
  TEXT_NODE,
  TYPE,
  UNBUILT,
} from "./fields.js";

export function requireNode(value) {
  if (value?.[TYPE] === undefined) throw new TypeError("The argument is not of type 'Node'");
  return value;
}

export function requireChild(parent, child) {
  if (requireNode(child)[PARENT] !== parent)
    throw new DOMException("The node is not a child of this node", "NotFoundError");
}

function hierarchyError(message) {
  return new DOMException(message, "HierarchyRequestError");
}

export function ensureInsertable(parent, node, replaced = null) {
  const type = requireNode(node)[TYPE];
  const parentType = parent[TYPE];
  if (parentType === DOCUMENT_NODE) {
    if (type === TEXT_NODE) throw hierarchyError("A document cannot hold text");
    for (let child = parent[FIRST]; child !== null; child = child[NEXT]) {
      const isSecond = child[TYPE] === type && child !== replaced && child !== node;
      if (isSecond && type === ELEMENT_NODE) throw hierarchyError("A document can hold only one element");
    }
  } else if ((parentType !== ELEMENT_NODE && parentType !== DOCUMENT_FRAGMENT_NODE) || type === DOCUMENT_TYPE_NODE) {
    throw hierarchyError("This node cannot hold that child");
  }
  if (type === DOCUMENT_NODE || type === ATTRIBUTE_NODE) throw hierarchyError("That node cannot be a child");
  if (node !== parent && (node[UNBUILT] ? node[UNBUILT] > 0 : node[FIRST] === null) && node[SHADOW] === undefined)
    return;
  for (let ancestor = parent; ancestor; ancestor = ancestor[PARENT] ?? ancestor[HOST]) {
    if (ancestor === node) throw hierarchyError("The new child contains the parent");
  }
}
