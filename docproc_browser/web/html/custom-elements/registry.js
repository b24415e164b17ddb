// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api
import { ATTRIBUTES, EXTRAS, NAME, STATE } from "../../dom/fields.js";
import { addWatcher } from "../../dom/mutation.js";
import { reveal } from "../../dom/native-tree.js";
import { realm } from "../../host.js";
import { Unconstructible } from "../../webidl/interfaces.js";
import { create } from "../../webidl/intrinsics.js";
import { definitions, definitionsByClass, findAcrossShadows, tryUpgrade, upgradeWithin } from "./upgrade.js";

const CALLBACKS = ["connectedCallback", "disconnectedCallback", "adoptedCallback", "attributeChangedCallback"];
const RESERVED = /^(annotation-xml|color-profile|font-face(-src|-uri|-format|-name)?|missing-glyph)$/;
const awaited = create(null);
let watchesForBuiltIns = false;

function requireValidName(name) {
  if (/^[a-z][^A-Z\0\s/>]*$/.test(name) && name.includes("-") && !RESERVED.test(name)) return name;
  throw new DOMException(`"${name}" is not a valid custom element name`, "SyntaxError");
}

/** An element with an `is` attribute looks like any other until it is inserted. */
function watchForBuiltIns() {
  if (watchesForBuiltIns) return;
  watchesForBuiltIns = true;
  addWatcher({
    __proto__: null,
    childList: (parent, added) => parent.isConnected && added.forEach((node) => upgradeWithin(node)),
  });
}

/** @global */
export class CustomElementRegistry extends Unconstructible {
  define(name, Class, options) {
    name = requireValidName(`${name}`);
    if (typeof Class !== "function") throw new TypeError("The constructor is not a function");
    if (name in definitions || definitionsByClass.has(Class)) {
      throw new DOMException(
        `The name "${name}" or its constructor has already been used with this registry`,
        "NotSupportedError",
      );
    }
    const localName = options?.extends ?? name;
    const callbacks = create(null);
    for (const key of CALLBACKS) callbacks[key] = Class.prototype[key];
    const observed = new Set((callbacks.attributeChangedCallback && Class.observedAttributes) || []);
    const definition = (definitions[name] = { name, localName, Class, callbacks, observed, upgrading: [] });
    definitionsByClass.set(Class, definition);

    const { document } = realm;
    const state = document[STATE];
    const selector = localName !== name ? "[is]" : /^[\w-]+$/.test(name) ? name : "*";
    state.customElements = definitions;
    state.upgradeWithin = upgradeWithin;
    state.customElementSelector = `${state.customElementSelector ?? ""},${selector}`;
    if (localName !== name) watchForBuiltIns();
    reveal(document, selector);
    const isCandidate = (element) =>
      element[NAME] === localName && (localName === name || (element[ATTRIBUTES].is ?? element[EXTRAS]?.is) === name);
    for (const element of findAcrossShadows(document, isCandidate)) tryUpgrade(element);
    awaited[name]?.resolve(Class);
  }
  get(name) {
    return definitions[name]?.Class;
  }
  getName(Class) {
    return definitionsByClass.get(Class)?.name ?? null;
  }
  async whenDefined(name) {
    if (requireValidName(`${name}`) in definitions) return definitions[name].Class;
    if (!(name in awaited)) {
      const entry = (awaited[name] = {});
      entry.promise = new Promise((resolve) => (entry.resolve = resolve));
    }
    return awaited[name].promise;
  }
  upgrade(root) {
    upgradeWithin(root);
  }
}

/** @global */
export const customElements = create(CustomElementRegistry.prototype);
