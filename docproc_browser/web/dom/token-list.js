// https://dom.spec.whatwg.org/#interface-domtokenlist
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { indexOf, join, push, toLowerCase, toSpliced } from "../webidl/intrinsics.js";
import { setAttribute } from "./attributes.js";
import { ATTRIBUTES, STATE, extrasOf } from "./fields.js";
import { splitTokens } from "./tokens.js";

class TokenSet {
  #text = "";
  #tokens = [];
  constructor(element, name, supported) {
    this.element = element;
    this.name = name;
    this.supported = supported;
  }
  text() {
    return this.element[ATTRIBUTES][this.name] ?? "";
  }
  tokens() {
    if (this.#text !== this.text()) this.#tokens = withTokens([], splitTokens((this.#text = this.text())));
    return this.#tokens;
  }
  update(tokens) {
    if (tokens.length === 0 && !(this.name in this.element[ATTRIBUTES])) return;
    this.#tokens = tokens;
    setAttribute(this.element, this.name, (this.#text = join(tokens, " ")));
  }
  length() {
    return this.tokens().length;
  }
  item(index) {
    return this.tokens()[index] ?? null;
  }
}

function withTokens(tokens, more) {
  const result = toSpliced(tokens, 0, 0);
  for (let i = 0; i < more.length; i++) if (indexOf(result, more[i]) < 0) push(result, more[i]);
  return result;
}

function withoutToken(tokens, token) {
  const index = indexOf(tokens, token);
  return index < 0 ? tokens : toSpliced(tokens, index, 1);
}

function validToken(value) {
  const token = `${value}`;
  if (token === "") throw new DOMException("The token must not be empty", "SyntaxError");
  if (splitTokens(token)[0] !== token)
    throw new DOMException("The token contains white space", "InvalidCharacterError");
  return token;
}

/** @global */
export class DOMTokenList extends Unconstructible {
  get length() {
    return this[STATE].length();
  }
  get value() {
    return this[STATE].text();
  }
  set value(text) {
    setAttribute(this[STATE].element, this[STATE].name, `${text}`);
  }
  toString() {
    return this[STATE].text();
  }
  item(index) {
    return this[STATE].item(index >>> 0);
  }
  contains(token) {
    return indexOf(this[STATE].tokens(), `${token}`) >= 0;
  }
  add(...tokens) {
    const set = this[STATE];
    for (let i = 0; i < tokens.length; i++) tokens[i] = validToken(tokens[i]);
    set.update(withTokens(set.tokens(), tokens));
  }
  remove(...tokens) {
    const set = this[STATE];
    let rest = set.tokens();
    for (let i = 0; i < tokens.length; i++) rest = withoutToken(rest, validToken(tokens[i]));
    set.update(rest);
  }
  toggle(value, force) {
    const set = this[STATE];
    const token = validToken(value);
    const isPresent = indexOf(set.tokens(), token) >= 0;
    const wanted = force === undefined ? !isPresent : !!force;
    if (wanted !== isPresent)
      set.update(wanted ? withTokens(set.tokens(), [token]) : withoutToken(set.tokens(), token));
    return wanted;
  }
  replace(old, replacement) {
    const set = this[STATE];
    const index = indexOf(set.tokens(), validToken(old));
    const token = validToken(replacement);
    if (index >= 0) set.update(withTokens([], toSpliced(set.tokens(), index, 1, token)));
    return index >= 0;
  }
  supports(token) {
    const { supported } = this[STATE];
    if (supported === null) throw new TypeError("This list has no supported tokens");
    return indexOf(splitTokens(supported), toLowerCase(`${token}`)) >= 0;
  }
}
makeIterable(DOMTokenList, true);

/** The one list for an element's attribute. `supported` holds space-separated tokens. */
export function tokenListOf(element, name, supported = null) {
  return (extrasOf(element)[`${name} tokens`] ??= createIndexed(DOMTokenList, new TokenSet(element, name, supported)));
}

/** @partial Element */
export class ElementClassList {
  get classList() {
    return tokenListOf(this, "class");
  }
  set classList(value) {
    setAttribute(this, "class", `${value}`);
  }
}
