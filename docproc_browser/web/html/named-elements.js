// document.formName and window.imageName. https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
import { ATTRIBUTES, DOCUMENT, NAME, STATE } from "../dom/fields.js";
import { LiveElements, createCollection } from "../dom/html-collection.js";
import { rootOf, sortInTreeOrder } from "../dom/traversal.js";
import { defineValue } from "../webidl/interfaces.js";
import { create, defineProperty } from "../webidl/intrinsics.js";

function namesOf(element) {
  const { name, id } = element[ATTRIBUTES];
  return element[NAME] === "object" || (element[NAME] === "img" && name) ? [name, id] : [name];
}

function elementsNamed(document, name) {
  const candidates = [...document[STATE].named[name]];
  const elements = candidates.filter((element) => rootOf(element) === document && namesOf(element).includes(name));
  // An <object> with an <embed> of the same name inside is one movie.
  return sortInTreeOrder(
    elements.filter(
      (element) =>
        element[NAME] !== "object" || !elements.some((other) => other !== element && element.contains(other)),
    ),
  );
}

export function namedValue(document, name) {
  const elements = elementsNamed(document, name);
  if (elements.length > 1) return createCollection(new LiveElements(() => elementsNamed(document, name)));
  return elements[0]?.[NAME] === "iframe" ? elements[0].contentWindow : (elements[0] ?? null);
}

export function register(element) {
  const document = element[DOCUMENT];
  const named = (document[STATE].named ??= create(null));
  for (const name of namesOf(element)) {
    if (!name) continue;
    (named[name] ??= new Set()).add(element);
    if (name in document) continue;
    defineProperty(document, name, {
      __proto__: null,
      get: () => namedValue(document, name) ?? undefined,
      set: (value) => defineValue(document, name, value),
      configurable: true,
    });
  }
}
