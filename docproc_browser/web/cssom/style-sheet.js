// https://drafts.csswg.org/cssom/#css-style-sheets
import { invalidateStyle } from "../css/owners.js";
import { createSheet, scopeOf, sheetOf } from "../css/scopes.js";
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, DOCUMENT, STATE } from "../dom/fields.js";
import { host, load, realm } from "../host.js";
import { baseUrlOf } from "../html/urls.js";
import { IndexedList, createIndexed } from "../webidl/indexed.js";
import { Unconstructible, defineStateGetters } from "../webidl/interfaces.js";
import { arrayFrom, create, join, push } from "../webidl/intrinsics.js";
import { Rules } from "./rule-list.js";

// A sheet that scripts change reaches the cascade in pieces, so that adding a rule does not read the others again.
const RULES_IN_A_PIECE = 64;

function numberPieces(sheet) {
  const { pieces, rules } = sheet;
  const base = sheet.url ?? baseUrlOf(sheet.document);
  for (let start = pieces.length * RULES_IN_A_PIECE; start < rules.length(); start += RULES_IN_A_PIECE)
    push(pieces, host("sheets.add_text", rules.text(start, start + RULES_IN_A_PIECE), base));
  return join(pieces, "");
}

function rulesOf(sheet) {
  if (sheet.rules !== undefined) return sheet.rules;
  const mode = sheet.owner?.[ATTRIBUTES].crossorigin === undefined ? "no-cors" : "cors";
  const text = sheet.text ?? host("sheets.read", sheet.url, mode);
  if (text === null) throw new DOMException("Cannot access the rules of another origin's sheet", "SecurityError");
  sheet.pieces = [];
  return (sheet.rules = new Rules(sheet.object, null, (index) => {
    sheet.pieces.length = Math.min(sheet.pieces.length, Math.floor(index / RULES_IN_A_PIECE));
    sheet.numbers = null;
    sheet.renumber ??= () => numberPieces(sheet);
    invalidateStyle(sheet.document);
  }).parse(text));
}

function setMedia(sheet, text) {
  if (sheet.owner === null) sheet.media = text;
  else setAttribute(sheet.owner, "media", text);
  invalidateStyle(sheet.document);
}

/** @global */
export class StyleSheet extends Unconstructible {
  get type() {
    return "text/css";
  }
  get parentStyleSheet() {
    return this.ownerRule?.parentStyleSheet ?? null;
  }
  get title() {
    return this[STATE].owner?.[ATTRIBUTES].title ?? null;
  }
  get media() {
    const sheet = this[STATE];
    return (sheet.mediaList ??= load("cssom/media-list.js").createMediaList(
      () => sheet.owner?.[ATTRIBUTES].media ?? sheet.media,
      (text) => setMedia(sheet, text),
    ));
  }
  set media(text) {
    setMedia(this[STATE], `${text}`);
  }
  get disabled() {
    return this[STATE].isDisabled;
  }
  set disabled(value) {
    this[STATE].isDisabled = !!value;
    invalidateStyle(this[STATE].document);
  }
}
defineStateGetters(StyleSheet, "href=url ownerNode=owner");

/** @global */
export class CSSStyleSheet extends StyleSheet {
  constructor(options) {
    const sheet = createSheet(realm.document, null, null, "");
    sheet.isConstructed = true;
    sheet.media = `${options?.media ?? ""}`;
    sheet.isDisabled = !!options?.disabled;
    return objectOf(sheet, new.target);
  }
  get ownerRule() {
    return this[STATE].ownerRule ?? null;
  }
  get cssRules() {
    return rulesOf(this[STATE]).list;
  }
  get rules() {
    return rulesOf(this[STATE]).list;
  }
  insertRule(text, index) {
    return rulesOf(this[STATE]).insert(`${text}`, index >>> 0);
  }
  deleteRule(index) {
    rulesOf(this[STATE]).remove(index >>> 0);
  }
  addRule(selector, declarations, index) {
    const rules = rulesOf(this[STATE]);
    rules.insert(`${selector}{${declarations}}`, index === undefined ? rules.length() : index >>> 0);
    return -1;
  }
  removeRule(index) {
    rulesOf(this[STATE]).remove(index >>> 0);
  }
  replaceSync(text) {
    const sheet = this[STATE];
    if (!sheet.isConstructed) throw new DOMException("Only a constructed sheet can be replaced", "NotAllowedError");
    sheet.text = `${text}`;
    sheet.numbers = null;
    sheet.rules?.parse(sheet.text).onChange(0);
    invalidateStyle(sheet.document);
  }
  async replace(text) {
    this.replaceSync(text);
    return this;
  }
}

export function objectOf(sheet, Interface = CSSStyleSheet) {
  if (sheet.object === null) (sheet.object = create(Interface.prototype))[STATE] = sheet;
  return sheet.object;
}

export function styleSheetOf(owner) {
  const sheet = sheetOf(owner);
  return sheet && objectOf(sheet);
}

/** @global */
export class StyleSheetList extends IndexedList {}

function listedSheets(root) {
  const scope = scopeOf(root);
  const version = root[DOCUMENT][STATE].styleVersion ?? 0;
  if (scope.listedVersion !== version) scope.listed = scope.owners.map(styleSheetOf).filter((sheet) => sheet !== null);
  scope.listedVersion = version;
  return scope.listed;
}

function checkAdoptable(sheet) {
  if (sheet?.[STATE]?.isConstructed) return sheet;
  if (sheet instanceof StyleSheet) throw new DOMException("Only constructed sheets can be adopted", "NotAllowedError");
  throw new TypeError("The value is not of type 'CSSStyleSheet'");
}

/** @partial Document ShadowRoot */
export class StyleSheetOwner {
  get styleSheets() {
    return (scopeOf(this).list ??= createIndexed(StyleSheetList, {
      length: () => listedSheets(this).length,
      item: (index) => listedSheets(this)[index] ?? null,
    }));
  }
  get adoptedStyleSheets() {
    const scope = scopeOf(this);
    return (scope.adoptedArray ??= new Proxy(scope.adopted, {
      __proto__: null,
      set: (sheets, key, value) => {
        sheets[key] = key === "length" ? value : checkAdoptable(value);
        invalidateStyle(this[DOCUMENT]);
        return true;
      },
    }));
  }
  set adoptedStyleSheets(value) {
    const sheets = arrayFrom(value, checkAdoptable);
    const { adopted } = scopeOf(this);
    adopted.length = 0;
    for (let i = 0; i < sheets.length; i++) adopted[i] = sheets[i];
    invalidateStyle(this[DOCUMENT]);
  }
}
