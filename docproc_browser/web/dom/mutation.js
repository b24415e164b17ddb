// Every change to a child list goes through here. https://dom.spec.whatwg.org/#mutation-algorithms
import { agent, load } from "../host.js";
import { indexOf, push, toLowerCase, toSpliced } from "../webidl/intrinsics.js";
import {
  ATTRIBUTES,
  CONNECTED,
  DATA,
  DOCUMENT,
  DOCUMENT_FRAGMENT_NODE,
  ELEMENT_NODE,
  EXTRAS,
  FIRST,
  FIRST_REACHED,
  LAST,
  NAME,
  NEXT,
  NEXT_REACHED,
  ON_CHILDREN,
  ON_CONNECT,
  ON_DISCONNECT,
  PARENT,
  PREVIOUS,
  PRISTINE,
  SHADOW,
  STATE,
  TYPE,
  UNBUILT,
} from "./fields.js";
import { childrenOf } from "./traversal.js";

/**
 * Tells `watcher` of every change from now on, through those of these methods that it has:
 * childList(parent, added, removed, previous, next), removing(node), attribute(element, name, oldValue),
 * data(node, oldValue, offset, removedCount, addedCount), listener(target, type) and kind(element), for an element that
 * has become a form's control.
 */
export function addWatcher(watcher) {
  push((agent.watchers ??= []), watcher);
}

export function notifyWatchers(method, a, b, c, d, e) {
  const { watchers } = agent;
  for (let i = 0; i < watchers.length; i++) watchers[i][method]?.(a, b, c, d, e);
}

/** Something below `node` changes, so the native tree no longer has its markup, nor that of its ancestors. */
export function touch(node) {
  for (; node !== null && node[PRISTINE]; node = node[PARENT]) node[PRISTINE] = 0;
}

/** Adds a node to a parent that is not connected, observed or even finished. */
export function appendUnseen(parent, node) {
  const previous = (node[PREVIOUS] = parent[LAST]);
  node[PARENT] = parent;
  if (previous === null) parent[FIRST] = node;
  else previous[NEXT] = node;
  parent[LAST] = node;
}

function link(parent, node, next) {
  if (next === null) {
    appendUnseen(parent, node);
  } else {
    const previous = (node[PREVIOUS] = next[PREVIOUS]);
    node[PARENT] = parent;
    node[NEXT] = next;
    next[PREVIOUS] = node;
    if (previous === null) parent[FIRST] = node;
    else previous[NEXT] = node;
  }
  if (parent[PRISTINE]) touch(parent);
  if (parent[EXTRAS] !== null) parent[EXTRAS].childCursor?.changed(1);
  agent.version++;
  agent.treeVersion++;
}

/** Returns the elements that have steps to run once the whole change is made. */
function unlink(node, pending) {
  if (agent.watchers !== null) notifyWatchers("removing", node);
  const parent = node[PARENT];
  const previous = node[PREVIOUS];
  const next = node[NEXT];
  if (previous === null) parent[FIRST] = next;
  else previous[NEXT] = next;
  if (next === null) parent[LAST] = previous;
  else next[PREVIOUS] = previous;
  node[PARENT] = node[PREVIOUS] = node[NEXT] = null;
  if (parent[PRISTINE]) touch(parent);
  if (parent[EXTRAS] !== null) parent[EXTRAS].childCursor?.changed(-1);
  agent.version++;
  agent.treeVersion++;
  return node[CONNECTED] ? setConnected(node, false, pending) : pending;
}

/** Unbuilt subtrees hold no element that acts on this, and are marked when they are built. */
function setConnected(root, connected, pending) {
  const { ids } = root[DOCUMENT][STATE];
  const hook = connected ? ON_CONNECT : ON_DISCONNECT;
  let node = root;
  let isSparse = false; // the parent
  for (;;) {
    const attributes = node[ATTRIBUTES];
    let next = null;
    if (attributes !== undefined) {
      node[CONNECTED] = connected;
      if (attributes.id !== undefined) indexId(ids, attributes.id, node, connected);
      if (attributes.name !== undefined || node[NAME] === "object") noteNamedElement(node);
      if (node[hook] !== undefined) push((pending ??= []), node);
      if (agent.shadows !== null && node[SHADOW] !== undefined)
        pending = setConnected(node[SHADOW], connected, pending);
      const unbuilt = node[UNBUILT];
      if (unbuilt <= 0) next = unbuilt === 0 ? node[FIRST] : node[FIRST_REACHED];
      if (next !== null) isSparse = unbuilt < 0;
    } else if (node === root) {
      node[CONNECTED] = connected; // a shadow root
      next = node[FIRST];
    }
    while (next === null) {
      if (node === root) return pending;
      next = isSparse ? node[NEXT_REACHED] : node[NEXT];
      if (next === null) {
        node = node[PARENT];
        isSparse = node !== root && node[PARENT][UNBUILT] < 0;
      }
    }
    node = next;
  }
}

export function indexId(ids, spelling, element, present) {
  const id = toLowerCase(spelling);
  const elements = ids[id];
  if (!present) ids[id] = toSpliced(elements, indexOf(elements, element), 1);
  else if (elements === undefined) ids[id] = [element];
  else push(elements, element);
}

const NAMED_ELEMENTS = { __proto__: null, form: 1, img: 1, embed: 1, object: 1, iframe: 1, applet: 1 };

export function noteNamedElement(element) {
  if (element[NAME] in NAMED_ELEMENTS && element[CONNECTED]) load("html/named-elements.js").register(element);
}

export function runSteps(elements, hook) {
  for (let i = 0; i < elements.length; i++) {
    if (elements[i][CONNECTED] === (hook === ON_CONNECT)) elements[i][hook]();
  }
}

export function remove(node) {
  const parent = node[PARENT];
  const previous = node[PREVIOUS];
  const next = node[NEXT];
  const pending = unlink(node, null);
  if (agent.watchers !== null) notifyWatchers("childList", parent, [], [node], previous, next);
  parent[ON_CHILDREN]?.();
  if (pending !== null) runSteps(pending, ON_DISCONNECT);
}

/** Inserts a node, or a fragment's children, before `next`. The caller has checked that it may go there. */
export function insert(parent, node, next) {
  if (node[TYPE] === DOCUMENT_FRAGMENT_NODE) return replaceChildren(parent, [], node, next);
  if (node[PARENT] !== null) {
    if (next === node) next = node[NEXT];
    remove(node);
    // Its removal can run a script, which can move anything.
    if (node[PARENT] !== null || (next !== null && next[PARENT] !== parent)) return undefined;
  }
  const pending = attach(parent, node, next, null);
  if (agent.watchers !== null) notifyWatchers("childList", parent, [node], [], node[PREVIOUS], next);
  parent[ON_CHILDREN]?.();
  return pending === null ? undefined : runSteps(pending, ON_CONNECT);
}

function attach(parent, node, next, pending) {
  if (node[DOCUMENT] !== parent[DOCUMENT]) load("dom/adopt.js").adopt(node, parent[DOCUMENT]);
  link(parent, node, next);
  return parent[CONNECTED] && node[TYPE] === ELEMENT_NODE ? setConnected(node, true, pending) : pending;
}

/** As one change, removes the adjacent children `old` and puts `node`, which may be null, before `next`. */
export function replaceChildren(parent, old, node, next) {
  let added = [];
  if (node?.[TYPE] === DOCUMENT_FRAGMENT_NODE) {
    added = childrenOf(node);
    if (added.length > 0) replaceChildren(node, added, null, null);
  } else if (node !== null) {
    added = [node];
    if (node[PARENT] !== null) remove(node);
  }
  if (next !== null && next[PARENT] !== parent) next = null;
  let disconnected = null;
  let connected = null;
  for (let i = 0; i < old.length; i++) if (old[i][PARENT] === parent) disconnected = unlink(old[i], disconnected);
  const previous = next === null ? parent[LAST] : next[PREVIOUS];
  for (let i = 0; i < added.length; i++)
    if (added[i][PARENT] === null) connected = attach(parent, added[i], next, connected);
  if (added.length + old.length === 0) return;
  if (agent.watchers !== null) notifyWatchers("childList", parent, added, old, previous, next);
  parent[ON_CHILDREN]?.();
  if (disconnected !== null) runSteps(disconnected, ON_DISCONNECT);
  if (connected !== null) runSteps(connected, ON_CONNECT);
}

export function replaceAllChildren(parent, node) {
  if (node !== null && parent[FIRST] === null) insert(parent, node, null);
  else replaceChildren(parent, childrenOf(parent), node, null);
}

/** Replaces `count` code units at `offset` by text; `data` is the whole result. */
export function setData(node, data, offset = 0, count = node[DATA].length) {
  const old = node[DATA];
  node[DATA] = data;
  touch(node[PARENT]);
  agent.version++;
  if (agent.watchers !== null) notifyWatchers("data", node, old, offset, count, data.length - old.length + count);
  node[PARENT]?.[ON_CHILDREN]?.();
}
