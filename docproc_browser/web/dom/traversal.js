// Walks over the tree, without recursion.
import { load } from "../host.js";
import { exec, sort, toLowerCase } from "../webidl/intrinsics.js";
import {
  ATTRIBUTES,
  CDATA_SECTION_NODE,
  DATA,
  DOCUMENT,
  ELEMENT_NODE,
  FIRST,
  FIRST_REACHED,
  NEXT,
  NEXT_REACHED,
  PARENT,
  PRISTINE,
  STATE,
  TEXT_NODE,
  TYPE,
  UNBUILT,
} from "./fields.js";
import { nativeText, reveal, revealId } from "./native-tree.js";

export function childrenOf(parent) {
  const children = [];
  for (let child = parent[FIRST], i = 0; child !== null; child = child[NEXT]) children[i++] = child;
  return children;
}

export function childElements(parent, test) {
  const children = [];
  for (let child = parent[FIRST]; child !== null; child = child[NEXT])
    if (child[UNBUILT] !== null && test(child)) children[children.length] = child;
  return children;
}

/** The next node in tree order within `root`. It builds whatever it visits; prefer findElements. */
export function following(node, root) {
  return node[FIRST] ?? followingSubtree(node, root);
}

export function followingSubtree(node, root) {
  for (; node !== root && node !== null; node = node[PARENT]) if (node[NEXT] !== null) return node[NEXT];
  return null;
}

/** The first element from `node` on, going in the direction NEXT or PREVIOUS. */
export function elementFrom(node, direction) {
  while (node !== null && node[TYPE] !== ELEMENT_NODE) node = node[direction];
  return node;
}

export function rootOf(node) {
  while (node[PARENT] !== null) node = node[PARENT];
  return node;
}

export function isInclusiveAncestor(ancestor, node) {
  while (node !== null && node !== ancestor) node = node[PARENT];
  return node !== null;
}

/** The built elements below `root` that pass `test`, in tree order. */
export function findBuiltElements(root, test, onlyFirst = false, scope = null) {
  const found = [];
  let isSparse = root[UNBUILT] < 0; // the parent
  let node = isSparse ? root[FIRST_REACHED] : root[UNBUILT] ? null : root[FIRST];
  // The hottest loop of most pages. UNBUILT is null for what is not an element.
  while (node !== null) {
    if (node[UNBUILT] !== null) {
      if (test(node, scope)) {
        found[found.length] = node;
        if (onlyFirst) return found;
      }
      const unbuilt = node[UNBUILT];
      if (unbuilt < 0 || (unbuilt === 0 && node[FIRST] !== null)) {
        isSparse = unbuilt < 0;
        node = isSparse ? node[FIRST_REACHED] : node[FIRST];
        continue;
      }
    }
    let next;
    while ((next = isSparse ? node[NEXT_REACHED] : node[NEXT]) === null) {
      if ((node = node[PARENT]) === root) return found;
      isSparse = node[PARENT][UNBUILT] < 0;
    }
    node = next;
  }
  return found;
}

/** The elements below `root` that pass `test`. `hint` is a simple selector that each of them matches. */
export function findElements(root, hint, test, onlyFirst = false) {
  const indexed = findIndexed(root, hint, test);
  if (indexed !== null) return indexed;
  reveal(root, hint);
  return findBuiltElements(root, test, onlyFirst);
}

const QUOTABLE = /^[^"\\\n\r\f\0]+$/;

/** A hint for the elements whose attribute compares with `value` by a selector's operator. */
export function attributeHint(name, operator, value) {
  return exec(QUOTABLE, value) === null ? `[${name}]` : `[${name}${operator}"${value}" i]`;
}

// A page that has searched its document for this many different things is going through a list of them.
const HINTS_BEFORE_INDEXES = 100;

/** All that findElements would find, or null unless an index has them. */
export function findIndexed(root, hint, test) {
  if (root !== root[DOCUMENT]) return null;
  const hints = (root[STATE].hints ??= { __proto__: null, seen: { __proto__: null }, count: 0 });
  if (hints.count >= HINTS_BEFORE_INDEXES) return load("dom/attribute-index.js").findByIndex(root, hint, test);
  hints.seen[hint] ??= ++hints.count;
  return null;
}

export function findElementById(root, id) {
  if (root !== root[DOCUMENT]) return findElements(root, "[id]", (each) => each[ATTRIBUTES].id === id, true)[0] ?? null;
  const elements = candidatesForId(root, id);
  let first = null;
  // They are mostly in tree order, and comparing neighbours is quickest.
  for (let i = elements.length - 1; i >= 0; i--) {
    const isMatch = elements[i][ATTRIBUTES].id === id && rootOf(elements[i]) === root;
    if (isMatch && (first === null || precedes(elements[i], first))) first = elements[i];
  }
  return id === "" ? null : first;
}

/** The connected elements, in shadow trees too, whose id is this one apart from case. */
export function candidatesForId(document, id) {
  revealId(document, id);
  return document[STATE].ids[toLowerCase(id)] ?? [];
}

function depthOf(node) {
  let depth = 0;
  while ((node = node[PARENT]) !== null) depth++;
  return depth;
}

export const DISCONNECTED = 1;
export const PRECEDING = 2;
export const FOLLOWING = 4;
const CONTAINS = 8;
const CONTAINED_BY = 16;

/** Where `other` stands as seen from `node`, another node, in the bits of compareDocumentPosition. */
export function positionOfOther(node, other) {
  let difference = node[PARENT] === other[PARENT] ? 0 : depthOf(node) - depthOf(other);
  const isBelow = difference > 0;
  for (; difference > 0; difference--) node = node[PARENT];
  for (; difference < 0; difference++) other = other[PARENT];
  if (node === other) return isBelow ? CONTAINS | PRECEDING : CONTAINED_BY | FOLLOWING;
  for (; node[PARENT] !== other[PARENT]; node = node[PARENT]) other = other[PARENT];
  if (node[PARENT] === null) return DISCONNECTED;
  // Going on from both costs only the distance between them.
  const direction = node[PARENT][UNBUILT] < 0 ? NEXT_REACHED : NEXT;
  for (let afterNode = node, afterOther = other; ;) {
    afterNode = afterNode[direction];
    afterOther = afterOther[direction];
    if (afterNode === other || afterOther === null) return FOLLOWING;
    if (afterOther === node || afterNode === null) return PRECEDING;
  }
}

/** Whether `a` comes before `b`, another node of the same tree. */
export function precedes(a, b) {
  return (positionOfOther(a, b) & PRECEDING) === 0;
}

/** Sorts distinct nodes of one tree in place. */
export function sortInTreeOrder(nodes) {
  return sort(nodes, (a, b) => (precedes(a, b) ? -1 : 1));
}

/** https://dom.spec.whatwg.org/#concept-descendant-text-content */
export function descendantText(root) {
  let text = "";
  for (let node = root; node !== null;) {
    const type = node[TYPE];
    const isNative = node[UNBUILT] && node[PRISTINE];
    if (type === TEXT_NODE || type === CDATA_SECTION_NODE) text += node[DATA];
    else if (isNative) text += nativeText(node);
    node = (isNative ? null : node[FIRST]) ?? followingSubtree(node, root);
  }
  return text;
}
