// Builds nodes from the native parse, only where scripts reach. renderer/parsing/native_tree.py gives the format.
import { host, load } from "../host.js";
import { push, wordSet } from "../webidl/intrinsics.js";
import { createComment, createText } from "./character-data.js";
import { allocateElement, markBuilt, markSiblingsBuilt } from "./create-element.js";
import {
  CONNECTED,
  CONTENT,
  DOCUMENT,
  FIRST_REACHED,
  HTML_NS,
  MATHML_NS,
  NAME,
  NAMESPACE,
  NEXT_REACHED,
  ON_CONNECT,
  PARENT,
  PRISTINE,
  STATE,
  SVG_NS,
  UNBUILT,
  extrasOf,
} from "./fields.js";
import { appendUnseen, indexId, remove, runSteps } from "./mutation.js";
import { findBuiltElements } from "./traversal.js";

/** The namespace that the HTML parser gives an element of this name below `parent`. */
export function namespaceBelow(parent, name) {
  const namespace = parent[NAMESPACE] ?? HTML_NS;
  const isIntegrationPoint = namespace === HTML_NS || parent[NAME] in INTEGRATION_POINTS;
  if (!isIntegrationPoint) return namespace;
  return name === "svg" ? SVG_NS : name === "math" ? MATHML_NS : HTML_NS;
}

const INTEGRATION_POINTS = wordSet("foreignObject desc title mi mo mn ms mtext annotation-xml");

/**
 * Appends the described nodes to `root` without telling anyone. `context` is the element that they were parsed in.
 * Returns the script and template elements among them, which act differently by who parsed them.
 * Below a connected `root`, `withSteps` receives the elements that have steps to run on connection.
 */
export function buildNodes(root, items, context = root, withSteps = null) {
  const { native, ids } = root[DOCUMENT][STATE];
  const ancestors = [];
  const scripts = [];
  let parent = root;
  let document = root[DOCUMENT];
  let reached = null; // the last of a sparse parent's children so far
  let isInHtml = namespaceBelow(context, "") === HTML_NS;
  for (let i = 0, depth = 0, count = items.length; i < count; i++) {
    const item = items[i];
    if (typeof item === "string") {
      appendUnseen(parent, createText(document, item));
      continue;
    }
    if (item === 0) {
      reached = parent;
      parent = ancestors[--depth];
    } else if (item === null) {
      const child = root[FIRST_REACHED];
      root[FIRST_REACHED] = child[NEXT_REACHED];
      appendUnseen(root, markSiblingsBuilt(child));
      continue;
    } else if (typeof item === "number") {
      const moved = native.handles[item];
      if (moved[PARENT] !== null) remove(moved);
      appendUnseen(parent, moved);
      continue;
    } else if (item.length === 2) {
      appendUnseen(
        parent,
        item[0] === "#comment"
          ? createComment(document, item[1])
          : load("dom/document-type.js").createDoctype(document, item[1]),
      );
      continue;
    } else {
      const name = item[0];
      const id = item[2] | 0; // JSON gives floats, which are slow as indices
      const namespace =
        isInHtml && name !== "svg" && name !== "math"
          ? HTML_NS
          : namespaceBelow(parent === root ? context : parent, name);
      const isReached = parent[UNBUILT] < 0;
      const attributes = { __proto__: null, ...item[1] };
      const element = allocateElement(document, name, namespace, attributes, id, isReached);
      if (isReached) {
        element[PARENT] = parent;
        if (reached === null) parent[FIRST_REACHED] = element;
        else reached[NEXT_REACHED] = element;
        reached = element;
      } else {
        appendUnseen(parent, element);
      }
      if (withSteps !== null && parent[CONNECTED]) {
        element[CONNECTED] = true;
        if (attributes.id !== undefined) indexId(ids, attributes.id, element, true);
        if (element[ON_CONNECT] !== undefined) push(withSteps, element);
      }
      if (id !== 0) native.elements[id < 0 ? -id : id] = element;
      if (id > 0) {
        if (item.length === 3) continue;
        element[UNBUILT] = -id;
        reached = null;
      } else if (name === "script" || name === "template") {
        push(scripts, element);
      }
      if (id === 0 && item[3] !== 0) native.handles[item[3]] = element;
      ancestors[depth++] = parent;
      parent = name === "template" && namespace === HTML_NS ? element[CONTENT] : element;
    }
    document = parent[DOCUMENT];
    const above = parent === root ? context : parent;
    isInHtml = above[NAMESPACE] === HTML_NS || namespaceBelow(above, "") === HTML_NS;
  }
  return scripts;
}

export function markAlreadyStarted(scripts) {
  for (let i = 0; i < scripts.length; i++) extrasOf(scripts[i]).alreadyStarted = true;
}

export function buildChildren(element, deep = false) {
  const { native } = element[DOCUMENT][STATE];
  const id = nativeIdOf(element);
  fillAll(native, [[id, host("tree.children", native.id, id, deep), false]]);
}

/** Builds all that is left of a parse, and cuts its nodes off from it. */
export function abandonParse({ elements }) {
  for (let i = 1; i < elements.length; i++) {
    if (elements[i][UNBUILT]) buildChildren(elements[i], true);
    elements[i][PRISTINE] = 0;
  }
}

export const nativeIdOf = (element) => (element[UNBUILT] < 0 ? -element[UNBUILT] : element[UNBUILT]);
export const hasUnbuiltChildren = (node) => !!node[UNBUILT];
export const hasNoBuiltChildren = (node) => node[UNBUILT] > 0;
export const isPristine = (node) => node[PRISTINE] > 0;

// Where the renderer puts native markup into a snapshot: all of an element's children, or those between two reached ones.
export const childrenPlaceholder = (element) => `<\0${element[PRISTINE]}>`;
export const gapPlaceholder = (element, index) => `<\0${-element[UNBUILT]},${index}>`;

/** Takes what `paths_to` in renderer/parsing/native_tree.py gives. */
export function fillAll(native, triples) {
  const withSteps = [];
  for (let i = 0; i < triples.length; i++) {
    const { 0: id, 1: items, 2: isSparse } = triples[i];
    const element = native.elements[id | 0];
    if (isSparse) element[UNBUILT] = -element[UNBUILT];
    else markBuilt(element);
    buildNodes(element, items, element, withSteps);
  }
  if (withSteps.length !== 0) runSteps(withSteps, ON_CONNECT);
}

// A page that has searched for something in this many parts of the document is going through all of them.
const SCOPED_SEARCHES = 6;

/** Builds every element below `root` that matches a simple selector, so that a search can skip what is unbuilt. */
export function reveal(root, selector) {
  const { native } = root[DOCUMENT][STATE];
  if (native === null || native.revealed[selector] === native.generation) return;
  const searches = (native.searches[selector] = (native.searches[selector] ?? 0) + 1);
  const isWide = root === root[DOCUMENT] || root[NAME] === "html" || root[NAME] === "body";
  if (isWide || (searches > SCOPED_SEARCHES && selector !== "*" && root[CONNECTED])) {
    native.revealed[selector] = native.generation;
    fillAll(native, host("tree.reveal", native.id, selector, null));
  } else {
    revealWithin([root], selector);
  }
}

/** The search of a sparse or unchanged element takes in all the nodes that were parsed below it. */
export function revealWithin(roots, selector) {
  const { native } = roots[0][DOCUMENT][STATE];
  let within = "";
  const note = (element) => {
    if (element[UNBUILT] && !(element[PARENT][UNBUILT] < 0)) within += nativeIdOf(element) + " ";
  };
  for (let i = 0; i < roots.length; i++) {
    const root = roots[i];
    if (root[PRISTINE] || root[UNBUILT]) within += (root[PRISTINE] || nativeIdOf(root)) + " ";
    if (!root[PRISTINE]) findBuiltElements(root, note);
  }
  if (within !== "") fillAll(native, host("tree.reveal", native.id, selector, within));
}

export function revealId(document, id) {
  const { native } = document[STATE];
  if (native === null || native.revealedIds[id] === native.generation) return;
  native.revealedIds[id] = native.generation;
  fillAll(native, host("tree.reveal_id", native.id, id));
}

export function nativeText(element) {
  return host("tree.text", element[DOCUMENT][STATE].native.id, element[PRISTINE]);
}

export function nativeMarkup(element) {
  return host("tree.markup", element[DOCUMENT][STATE].native.id, element[PRISTINE]);
}
