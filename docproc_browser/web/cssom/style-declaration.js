// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, DOCUMENT, STATE, extrasOf } from "../dom/fields.js";
import { agent, ask, host } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, defineProperty, hasOwn, setPrototypeOf, toLowerCase } from "../webidl/intrinsics.js";

/** A declaration block that is kept as text. Subclasses have the accessor `text`. */
export class TextBlock {
  rule = null;
  get isQuirks() {
    return false;
  }
  read(name) {
    const { text } = this;
    return text === "" ? "" : ask("style.read", text, this.isQuirks, name);
  }
  write(name, value, isImportant) {
    const text = ask("style.write", this.text, this.isQuirks, name, value, isImportant);
    if (text !== null && text !== this.text) this.text = text;
  }
  isImportant(name) {
    return host("style.is_important", this.text, this.isQuirks, name);
  }
  names() {
    return host("style.names", this.text, this.isQuirks);
  }
  serialize(text = this.text) {
    return text === "" ? "" : ask("style.serialize", text, this.isQuirks);
  }
  replace(text) {
    this.text = this.serialize(text);
  }
}

class StyleAttribute extends TextBlock {
  constructor(element) {
    super();
    this.element = element;
  }
  get isQuirks() {
    return this.element[DOCUMENT][STATE].isQuirks;
  }
  get text() {
    return this.element[ATTRIBUTES].style ?? "";
  }
  set text(text) {
    // See selectorVersion in css/cascade.js.
    if (!agent.selectsByStyle) agent.inlineWrites = (agent.inlineWrites ?? 0) + 1;
    setAttribute(this.element, "style", text);
  }
}

/** @global CSSStyleDeclaration CSSStyleProperties */
export class CSSStyleDeclaration extends Unconstructible {
  get cssText() {
    return this[STATE].serialize();
  }
  set cssText(text) {
    this[STATE].replace(`${text ?? ""}`);
  }
  get length() {
    return this[STATE].names().length;
  }
  get parentRule() {
    return this[STATE].rule;
  }
  item(index) {
    return this[STATE].names()[index >>> 0] ?? "";
  }
  getPropertyValue(name) {
    return this[STATE].read(`${name}`);
  }
  getPropertyPriority(name) {
    return this[STATE].isImportant(`${name}`) ? "important" : "";
  }
  setProperty(name, value, priority) {
    const flag = toLowerCase(`${priority ?? ""}`);
    if (flag === "" || flag === "important")
      this[STATE].write(`${name}`, value === null ? "" : `${value}`, flag !== "");
  }
  removeProperty(name) {
    const old = this[STATE].read(`${name}`);
    this[STATE].write(`${name}`, "", false);
    return old;
  }
  // In a browser the properties are the object's own.
  hasOwnProperty(key) {
    return hasOwn(this, key) || (typeof key === "string" && host("style.name_for_attribute", key) !== null);
  }
  [Symbol.iterator]() {
    return this[STATE].names()[Symbol.iterator]();
  }
}

/** Each of the hundreds of properties gets its accessor when a script first names it. */
function defineAccessor(key) {
  const name = typeof key === "string" ? ask("style.name_for_attribute", key) : null;
  if (name === null) return false;
  defineProperty(CSSStyleDeclaration.prototype, key, {
    __proto__: null,
    get() {
      return this[STATE]?.read(name);
    },
    set(value) {
      this[STATE].write(name, value === null ? "" : `${value}`, false);
    },
    enumerable: true,
    configurable: true,
  });
  return true;
}

const { get: getProperty, set: setProperty } = Reflect;
const isIndex = (key) => typeof key === "string" && key[0] >= "0" && key[0] <= "9";

setPrototypeOf(
  CSSStyleDeclaration.prototype,
  new Proxy(
    {},
    {
      __proto__: null,
      get(target, key, style) {
        if (isIndex(key)) return style[STATE].names()[key];
        return getProperty(defineAccessor(key) ? CSSStyleDeclaration.prototype : target, key, style);
      },
      set: (target, key, value, style) =>
        setProperty(defineAccessor(key) ? CSSStyleDeclaration.prototype : target, key, value, style),
      has: (target, key) => key in target || defineAccessor(key),
      ownKeys: () => host("style.attribute_names"),
      getOwnPropertyDescriptor: () => ({ __proto__: null, value: "", enumerable: true, configurable: true }),
    },
  ),
);

export function createDeclaration(block) {
  const style = create(CSSStyleDeclaration.prototype);
  style[STATE] = block;
  return style;
}

function inlineStyleOf(element) {
  return (extrasOf(element).style ??= createDeclaration(new StyleAttribute(element)));
}

/** @partial HTMLElement SVGElement MathMLElement */
export class ElementInlineStyle {
  get style() {
    return inlineStyleOf(this);
  }
  set style(text) {
    inlineStyleOf(this)[STATE].replace(`${text ?? ""}`);
  }
}
