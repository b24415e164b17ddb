// https://html.spec.whatwg.org/multipage/scripting.html#the-script-element
import { createText } from "../../dom/character-data.js";
import { DOCUMENT, EXTRAS, ON_ATTRIBUTE, ON_CHILDREN, ON_CLONE, ON_CONNECT, extrasOf } from "../../dom/fields.js";
import { replaceAllChildren } from "../../dom/mutation.js";
import { descendantText } from "../../dom/traversal.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";
import { prepareScript } from "../scripts.js";

export function startUnlessParsed(element) {
  if (!element[EXTRAS]?.isParserInserted) prepareScript(element, null);
}

/** @element script */
export class HTMLScriptElement extends HTMLElement {
  static supports(type) {
    return type === "classic" || type === "module" || type === "importmap";
  }
  get text() {
    return descendantText(this);
  }
  set text(value) {
    replaceAllChildren(this, createText(this[DOCUMENT], `${value}`));
  }
  [ON_CONNECT]() {
    startUnlessParsed(this);
  }
  [ON_CHILDREN]() {
    startUnlessParsed(this);
  }
  [ON_ATTRIBUTE](name, value, old) {
    if (name === "src" && old === null) startUnlessParsed(this);
  }
  [ON_CLONE](copy) {
    extrasOf(copy).alreadyStarted = this[EXTRAS]?.alreadyStarted;
  }
}
reflect(HTMLScriptElement, {
  strings: "type charset integrity event htmlFor=for referrerPolicy fetchPriority",
  booleans: "async defer noModule",
  urls: "src",
  nullable: "crossOrigin",
});
