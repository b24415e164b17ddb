// https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute
import { createText } from "../dom/character-data.js";
import { createElement } from "../dom/create-element.js";
import { createFragment } from "../dom/document-fragment.js";
import { CONNECTED, DOCUMENT, NEXT, PARENT } from "../dom/fields.js";
import { insert, replaceAllChildren, replaceChildren } from "../dom/mutation.js";
import { descendantText } from "../dom/traversal.js";
import { load } from "../host.js";
import { includes, replaceAll, split } from "../webidl/intrinsics.js";

function textOf(element) {
  return element[CONNECTED] ? load("css/rendered-text.js").renderedText(element) : descendantText(element);
}

/** Text nodes, with a br element for each line break. */
function fragmentOf(document, value) {
  const text = value === null ? "" : `${value}`;
  const lines = split(includes(text, "\r") ? replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n") : text, "\n");
  const fragment = createFragment(document);
  for (let i = 0; i < lines.length; i++) {
    if (i > 0) insert(fragment, createElement(document, "br"), null);
    if (lines[i] !== "") insert(fragment, createText(document, lines[i]), null);
  }
  return fragment;
}

/** @partial HTMLElement */
export class InnerText {
  get innerText() {
    return textOf(this);
  }
  set innerText(value) {
    replaceAllChildren(this, fragmentOf(this[DOCUMENT], value));
  }
  get outerText() {
    return textOf(this);
  }
  set outerText(value) {
    if (this[PARENT] === null) throw new DOMException("The element has no parent", "NoModificationAllowedError");
    replaceChildren(this[PARENT], [this], fragmentOf(this[DOCUMENT], value), this[NEXT]);
  }
}
