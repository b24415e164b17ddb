// https://drafts.csswg.org/cssom/#the-cssrule-interface
import { createSheet } from "../css/scopes.js";
import { STATE } from "../dom/fields.js";
import { host } from "../host.js";
import { baseUrlOf } from "../html/urls.js";
import { Unconstructible, defineConstants, include } from "../webidl/interfaces.js";
import { arrayFrom, create } from "../webidl/intrinsics.js";
import { createMediaList } from "./media-list.js";
import { Rules, updateRecord } from "./rule-list.js";
import { TextBlock, createDeclaration } from "./style-declaration.js";
import { objectOf } from "./style-sheet.js";

class RuleBlock extends TextBlock {
  constructor(rule) {
    super();
    this.rule = rule;
  }
  get text() {
    return this.rule[STATE].children.declarations;
  }
  set text(text) {
    this.rule[STATE].children.declarations = text;
    updateRecord(this.rule[STATE]);
  }
}

/** The declarations of @font-face and its like, which are not properties. */
class DescriptorBlock extends RuleBlock {
  descriptors(text = this.text) {
    const pairs = host("sheets.split", text).map((item) => /^([^:]*):?(.*)$/s.exec(item[1]));
    return new Map(pairs.map((pair) => [pair[1].trim().toLowerCase(), pair[2].trim()]));
  }
  read(name) {
    return this.descriptors().get(name) ?? "";
  }
  write(name, value) {
    this.replace(`${this.text};${name}:${value}`);
  }
  names() {
    return arrayFrom(this.descriptors().keys());
  }
  serialize(text) {
    return arrayFrom(this.descriptors(text), ([name, value]) => (value ? `${name}: ${value};` : ""))
      .filter((declaration) => declaration !== "")
      .join(" ");
  }
}

function styleOf(rule) {
  const state = rule[STATE];
  const hasProperties = state.keyword === "" || state.keyword === "page";
  return (state.style ??= createDeclaration(hasProperties ? new RuleBlock(rule) : new DescriptorBlock(rule)));
}

function setPrelude(rule, text) {
  rule[STATE].prelude = text;
  updateRecord(rule[STATE]);
}

function mediaOf(rule, read) {
  return (rule[STATE].media ??= createMediaList(read, (text) => setPrelude(rule, text)));
}

/** Spaces the commas and combinators, outside strings and arguments. */
function tidySelector(text) {
  return text
    .replace(/("[^"]*"|'[^']*'|\\.|\[[^\]]*\]|\([^()]*\))|\s*([>+~,])\s*|\s+/g, (_, kept, sign) => {
      return kept ?? (sign === undefined ? " " : sign === "," ? ", " : ` ${sign} `);
    })
    .trim();
}

/** @global */
export class CSSRule extends Unconstructible {
  get type() {
    return this[STATE].type;
  }
  get parentRule() {
    return this[STATE].siblings.parent;
  }
  get parentStyleSheet() {
    return this[STATE].siblings.sheet;
  }
  get cssText() {
    const { keyword, prelude, children } = this[STATE];
    const shown = this.selectorText ?? this.keyText ?? this.media?.mediaText ?? prelude;
    if (children === null) return `@${keyword} ${prelude};`;
    const head = `${keyword && `@${keyword} `}${shown}`.trim();
    const declarations = styleOf(this).cssText;
    if (children.length() === 0 && !("conditionText" in this))
      return `${head} { ${declarations && `${declarations} `}}`;
    const lines = [declarations, ...arrayFrom(children.list, (rule) => rule.cssText)].filter((line) => line !== "");
    return `${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
  }
  set cssText(_) {}
}
defineConstants(CSSRule, {
  STYLE_RULE: 1,
  CHARSET_RULE: 2,
  IMPORT_RULE: 3,
  MEDIA_RULE: 4,
  FONT_FACE_RULE: 5,
  PAGE_RULE: 6,
  KEYFRAMES_RULE: 7,
  KEYFRAME_RULE: 8,
  MARGIN_RULE: 9,
  NAMESPACE_RULE: 10,
  COUNTER_STYLE_RULE: 11,
  SUPPORTS_RULE: 12,
  FONT_FEATURE_VALUES_RULE: 14,
});

class Styled {
  get style() {
    return styleOf(this);
  }
  set style(text) {
    styleOf(this).cssText = text;
  }
}

class Named {
  get name() {
    return this[STATE].prelude;
  }
}

/** @global */
export class CSSGroupingRule extends CSSRule {
  get cssRules() {
    return this[STATE].children.list;
  }
  insertRule(text, index) {
    return this[STATE].children.insert(`${text}`, index >>> 0);
  }
  deleteRule(index) {
    this[STATE].children.remove(index >>> 0);
  }
}

/** @global */
export class CSSStyleRule extends CSSGroupingRule {
  get selectorText() {
    return tidySelector(this[STATE].prelude);
  }
  set selectorText(text) {
    if (host("selectors.parse", `${text}`) !== null) setPrelude(this, `${text}`);
  }
}

/** @global */
export class CSSConditionRule extends CSSGroupingRule {
  get conditionText() {
    return this.media?.mediaText ?? this[STATE].prelude;
  }
}

/** @global */
export class CSSMediaRule extends CSSConditionRule {
  get media() {
    return mediaOf(this, () => this[STATE].prelude);
  }
}

/** @global */
export class CSSSupportsRule extends CSSConditionRule {}

/** @global */
export class CSSContainerRule extends CSSConditionRule {}

/** @global */
export class CSSLayerBlockRule extends CSSGroupingRule {}

/** @global */
export class CSSScopeRule extends CSSGroupingRule {}

/** @global */
export class CSSStartingStyleRule extends CSSGroupingRule {}

/** @global */
export class CSSPageRule extends CSSGroupingRule {
  get selectorText() {
    return this[STATE].prelude;
  }
}

/** @global */
export class CSSLayerStatementRule extends CSSRule {
  get nameList() {
    return this[STATE].prelude.split(",").map((name) => name.trim());
  }
}

/** @global */
export class CSSImportRule extends CSSRule {
  get href() {
    return host("sheets.describe_import", this[STATE].prelude)[0];
  }
  get layerName() {
    return host("sheets.describe_import", this[STATE].prelude)[1] || null;
  }
  get supportsText() {
    return host("sheets.describe_import", this[STATE].prelude)[2] || null;
  }
  get media() {
    const read = () => host("sheets.describe_import", this[STATE].prelude)[3];
    return (this[STATE].media ??= createMediaList(read, (text) => setPrelude(this, `url("${this.href}") ${text}`)));
  }
  get styleSheet() {
    const { document, url: base } = this.parentStyleSheet[STATE];
    const url = host("url.resolve", this.href, base ?? baseUrlOf(document));
    if (url === null) return null;
    const sheet = (this[STATE].imported ??= createSheet(document, null, url, null));
    sheet.ownerRule = this;
    return objectOf(sheet);
  }
}

/** @global */
export class CSSKeyframesRule extends CSSRule {
  get cssRules() {
    return this[STATE].children.list;
  }
  appendRule(text) {
    this[STATE].children.insert(`${text}`, this.cssRules.length);
  }
  findRule(key) {
    return arrayFrom(this.cssRules).findLast((rule) => rule.keyText === tidyKeys(`${key}`)) ?? null;
  }
  deleteRule(key) {
    const index = arrayFrom(this.cssRules).indexOf(this.findRule(key));
    if (index >= 0) this[STATE].children.remove(index);
  }
}

const tidyKeys = (text) => tidySelector(text).replace("from", "0%").replace("to", "100%");

/** @global */
export class CSSKeyframeRule extends CSSRule {
  get keyText() {
    return tidyKeys(this[STATE].prelude);
  }
}

/** @global */
export class CSSFontFaceRule extends CSSRule {}

/** @global */
export class CSSNamespaceRule extends CSSRule {}

/** @global */
export class CSSPropertyRule extends CSSRule {}

/** @global */
export class CSSCounterStyleRule extends CSSRule {}

include(Styled, CSSStyleRule, CSSPageRule, CSSKeyframeRule, CSSFontFaceRule);
include(Named, CSSLayerBlockRule, CSSKeyframesRule, CSSPropertyRule, CSSCounterStyleRule);

// By at-keyword, with the number that is their `type`.
const BLOCK_RULES = {
  __proto__: null,
  "": [CSSStyleRule, 1],
  media: [CSSMediaRule, 4],
  "font-face": [CSSFontFaceRule, 5],
  page: [CSSPageRule, 6],
  keyframes: [CSSKeyframesRule, 7],
  "-webkit-keyframes": [CSSKeyframesRule, 7],
  "counter-style": [CSSCounterStyleRule, 11],
  supports: [CSSSupportsRule, 12],
  container: [CSSContainerRule, 0],
  layer: [CSSLayerBlockRule, 0],
  property: [CSSPropertyRule, 0],
  scope: [CSSScopeRule, 0],
  "starting-style": [CSSStartingStyleRule, 0],
};
const STATEMENTS = {
  __proto__: null,
  import: [CSSImportRule, 3],
  namespace: [CSSNamespaceRule, 10],
  layer: [CSSLayerStatementRule, 0],
};

export function createRule(record, siblings) {
  const { 0: keyword, 1: prelude, 2: body } = host("sheets.split", record.text)[0] ?? ["", "", ""];
  const { 0: Interface, 1: type } =
    siblings.parent instanceof CSSKeyframesRule
      ? [CSSKeyframeRule, 8]
      : ((body === null ? STATEMENTS : BLOCK_RULES)[keyword] ?? [CSSRule, 0]);
  const rule = create(Interface.prototype);
  const children = body === null ? null : new Rules(siblings.sheet, rule, () => updateRecord(rule[STATE])).parse(body);
  rule[STATE] = { __proto__: null, record, siblings, keyword, prelude, children, type };
  return rule;
}
