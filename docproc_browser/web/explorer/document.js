// Internet Explorer's members of documents and collections.
import { Document } from "../dom/document.js";
import { ATTRIBUTES, NAME, STATE } from "../dom/fields.js";
import { LiveElements, createCollection, followBelow } from "../dom/html-collection.js";
import { clone } from "../dom/clone.js";
import { findElementById, findElements } from "../dom/traversal.js";
import { itemOrNamed } from "../html/all-collection.js";
import { createIndexed } from "../webidl/indexed.js";
import { call } from "../webidl/intrinsics.js";

const { createElement } = Document.prototype;

/** The windows of a document's frames, by index or name. */
function createFrameList(document) {
  const isFrame = (element) => element[NAME] === "iframe" || element[NAME] === "frame";
  const elements = followBelow(document, ":is(iframe,frame)", isFrame);
  return createIndexed(FrameList, {
    length: () => elements.length(),
    item: (index) => elements.item(index)?.contentWindow,
    named: (name) => elements.named(name)?.contentWindow,
    call: (key) => itemOrNamed(elements, key)?.contentWindow,
  });
}

class FrameList {
  item(key) {
    return this[STATE].call(key);
  }
}

export class ExplorerDocument {
  get documentMode() {
    return this[STATE].isQuirks ? 5 : 8;
  }
  get parentWindow() {
    return this[STATE].window;
  }
  get frames() {
    return (this[STATE].frameList ??= createFrameList(this));
  }
  get selection() {
    return {
      type: "None",
      empty() {},
      clear() {},
      createRange: () => ({ text: "", htmlText: "", parentElement: () => this.body }),
    };
  }
  /** It also takes a start tag, such as <input name="q">. */
  createElement(name, options) {
    if (`${name}`[0] !== "<") return call(createElement, this, name, options);
    const template = call(createElement, this, "template");
    template.innerHTML = name;
    return clone(template.content.firstElementChild, this, false);
  }
  /** A name does as well as an id. */
  getElementById(id) {
    const isNamed = (element) => element[ATTRIBUTES].name === `${id}` && element[NAME] !== "meta";
    return findElementById(this, `${id}`) ?? findElements(this, "[name]", isNamed, true)[0] ?? null;
  }
  createEventObject() {
    return {};
  }
  createStyleSheet(url) {
    const element = call(createElement, this, url ? "link" : "style");
    if (url) Object.assign(element, { rel: "stylesheet", href: url });
    this.head.appendChild(element);
    return element.styleSheet;
  }
  recalc() {}
}

export class ExplorerCollection {
  item(key, index) {
    return this[STATE].call(key, index);
  }
  tags(name) {
    return createCollection(
      new LiveElements(() => this[STATE].elements().filter((element) => element[NAME] === `${name}`.toLowerCase())),
    );
  }
}
