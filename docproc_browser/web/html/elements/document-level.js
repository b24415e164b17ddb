// The elements that stand for the document itself.
import { ATTRIBUTES, DOCUMENT, ON_CONNECT, STATE } from "../../dom/fields.js";
import { sortInTreeOrder } from "../../dom/traversal.js";
import { slice } from "../../webidl/intrinsics.js";
import { defineEventHandlers, isWindowEvent, setAttributeHandler } from "../event-handlers.js";
import { HTMLElement } from "../html-element.js";
import { reflect, reflectWith } from "../reflection.js";
import { resolveAsUtf8 } from "../urls.js";

/** @element html */
export class HTMLHtmlElement extends HTMLElement {}

/** @element head */
export class HTMLHeadElement extends HTMLElement {}

/** @element title */
export class HTMLTitleElement extends HTMLElement {
  get text() {
    return this.textContent;
  }
  set text(value) {
    this.textContent = value;
  }
}

/** @element base */
export class HTMLBaseElement extends HTMLElement {
  [ON_CONNECT]() {
    const state = this[DOCUMENT][STATE];
    const others = (state.baseElements ?? []).filter(
      (base) => base !== this && base.getRootNode() === this.getRootNode(),
    );
    state.baseElements = sortInTreeOrder([...others, this]);
  }
}

function forwardHandlersToWindow(element) {
  const attributes = element[ATTRIBUTES];
  for (const name in attributes) {
    if (slice(name, 0, 2) === "on" && isWindowEvent(slice(name, 2)))
      setAttributeHandler(element, name, attributes[name]);
  }
}

/** @element body */
export class HTMLBodyElement extends HTMLElement {
  [ON_CONNECT]() {
    forwardHandlersToWindow(this);
  }
}

/** @element frameset */
export class HTMLFrameSetElement extends HTMLElement {
  [ON_CONNECT]() {
    forwardHandlersToWindow(this);
  }
}

/** @element other */
export class HTMLUnknownElement extends HTMLElement {}

reflect(HTMLBaseElement, { strings: "target" });
reflectWith(HTMLBaseElement, "href", (text, base) =>
  text === undefined ? "" : (resolveAsUtf8(text, base[DOCUMENT]) ?? text),
);
reflect(HTMLBodyElement, { strings: "text link vLink aLink bgColor background" });
reflect(HTMLFrameSetElement, { strings: "cols rows" });
defineEventHandlers(HTMLBodyElement, "beforeunload hashchange message pageshow popstate unload");
