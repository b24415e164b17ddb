// Creating and upgrading custom elements. https://html.spec.whatwg.org/multipage/custom-elements.html#upgrades
import { allocateElement } from "../../dom/create-element.js";
import {
  ATTRIBUTES,
  CONNECTED,
  DOCUMENT,
  EXTRAS,
  HTML_NS,
  NAME,
  ON_ATTRIBUTE,
  ON_CONNECT,
  ON_DISCONNECT,
  SHADOW,
  STATE,
  extrasOf,
} from "../../dom/fields.js";
import { findBuiltElements } from "../../dom/traversal.js";
import { illegalConstructor } from "../../webidl/interfaces.js";
import { construct, create, getPrototypeOf, keys, setPrototypeOf } from "../../webidl/intrinsics.js";
import { realm } from "../../host.js";
import { invokeReaction } from "../event-loop.js";

/** By name: { name, localName, Class, callbacks, observed, upgrading }. A displayed document's STATE refers to it. */
export const definitions = create(null);
export const definitionsByClass = new Map();

function definitionFor(document, localName, is) {
  const definition = document[STATE].customElements?.[is ?? localName] ?? document[STATE].customElements?.[localName];
  return definition?.localName === localName ? definition : undefined;
}

function react(element, callback, ...args) {
  if (callback) invokeReaction(callback, element, args);
}

/** Once for each change, also where the element is upgraded between its insertion and its insertion's steps. */
function reportConnection(element, isConnected, callback) {
  if (!!element[EXTRAS].knowsConnected === isConnected) return;
  element[EXTRAS].knowsConnected = isConnected;
  react(element, callback);
}

/** The element's own steps run its reactions after those of the built-in element that it extends. */
function installReactions(element, { callbacks, observed }) {
  const builtIn = getPrototypeOf(element);
  element[ON_CONNECT] = () => {
    builtIn[ON_CONNECT]?.call(element);
    reportConnection(element, true, callbacks.connectedCallback);
  };
  element[ON_DISCONNECT] = () => {
    builtIn[ON_DISCONNECT]?.call(element);
    reportConnection(element, false, callbacks.disconnectedCallback);
  };
  element[ON_ATTRIBUTE] = (name, value, old) => {
    builtIn[ON_ATTRIBUTE]?.call(element, name, value, old);
    if (observed.has(name)) react(element, callbacks.attributeChangedCallback, name, old, value, null);
  };
  extrasOf(element).onAdopt = (from, to) => react(element, callbacks.adoptedCallback, from, to);
  element[EXTRAS].isUndefined = false;
}

export function tryUpgrade(element) {
  const definition = definitionFor(element[DOCUMENT], element[NAME], element[ATTRIBUTES].is ?? element[EXTRAS]?.is);
  if (definition === undefined || extrasOf(element).definition) return;
  element[EXTRAS].definition = definition;
  const attributes = { __proto__: null, ...element[ATTRIBUTES] };
  const wasConnected = element[CONNECTED];
  definition.upgrading.push(element);
  const constructed = invokeReaction(construct, undefined, [definition.Class, []]);
  definition.upgrading.pop();
  if (constructed === undefined) return;
  installReactions(element, definition);
  const { callbacks, observed } = definition;
  for (const name of keys(attributes))
    if (observed.has(name)) react(element, callbacks.attributeChangedCallback, name, null, attributes[name], null);
  if (wasConnected) reportConnection(element, true, callbacks.connectedCallback);
}

function upgradeOnConnect() {
  tryUpgrade(this);
}

export function awaitDefinition(element) {
  extrasOf(element).isUndefined = true;
  element[ON_CONNECT] = upgradeOnConnect;
}

/** The built elements of a tree and of its shadow trees that pass `test`, the root included. */
export function findAcrossShadows(root, test, found = []) {
  const visit = (element) => {
    if (test(element)) found.push(element);
    if (element[SHADOW] !== undefined) findAcrossShadows(element[SHADOW], test, found);
  };
  if (root[ATTRIBUTES] !== undefined) visit(root);
  findBuiltElements(root, visit);
  return found;
}

export function upgradeWithin(root) {
  for (const element of findAcrossShadows(root, (each) => each[EXTRAS]?.isUndefined || "is" in each[ATTRIBUTES]))
    tryUpgrade(element);
}

export function createCustomElement(document, name, is) {
  const element = allocateElement(document, name, HTML_NS);
  if (is !== undefined) extrasOf(element).is = `${is}`;
  tryUpgrade(element);
  return element;
}

/** What `super()` does in a custom element's constructor. */
export function constructCustomElement(Class) {
  const definition = definitionsByClass.get(Class);
  if (definition === undefined) throw illegalConstructor();
  const { upgrading } = definition;
  const waiting = upgrading[upgrading.length - 1];
  // A constructor may make another element of its own class.
  if (waiting) upgrading[upgrading.length - 1] = null;
  const element = waiting ?? allocateElement(realm.document, definition.localName, HTML_NS);
  setPrototypeOf(element, Class.prototype);
  if (!waiting) {
    extrasOf(element).definition = definition;
    installReactions(element, definition);
  }
  return element;
}
