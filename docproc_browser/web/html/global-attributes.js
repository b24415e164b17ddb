// https://html.spec.whatwg.org/multipage/dom.html#global-attributes
import { ATTRIBUTES, DOCUMENT, NAME, PARENT, STATE } from "../dom/fields.js";
import { wordSet } from "../webidl/intrinsics.js";
import { parseInteger, parseKeyword, reflectKeywords, reflectTokens } from "./reflected-types.js";
import { reflect, reflectWith } from "./reflection.js";

const TABBABLE = wordSet("a area button frame iframe input object select textarea summary");

/** The nearest answer that `read` gives for the element or an ancestor. */
function inherited(element, read, fallback) {
  for (let node = element; node?.[ATTRIBUTES]; node = node[PARENT]) {
    const answer = read(node[ATTRIBUTES]);
    if (answer !== undefined) return answer;
  }
  return fallback;
}

/** True, false, or undefined where the attribute says neither. */
function parseSwitch(text, on = "true", off = "false") {
  const keyword = parseKeyword(text === "" ? on : text, `${on} ${off}`);
  return keyword === "" ? undefined : keyword === on;
}

const editability = (text) => parseKeyword(text === "" ? "true" : text, "true false plaintext-only", "inherit");

export function isEditable(element) {
  const read = ({ contenteditable }) =>
    editability(contenteditable) === "inherit" ? undefined : editability(contenteditable) !== "false";
  return inherited(element, read, element[DOCUMENT][STATE].designMode === "on");
}

/** @partial HTMLElement: title lang dir hidden inert accessKey draggable spellcheck translate contentEditable inputMode
  enterKeyHint autocapitalize */
export class GlobalAttributes {
  get isContentEditable() {
    return isEditable(this);
  }
}
reflect(GlobalAttributes, { strings: "title lang accessKey inputMode enterKeyHint autocapitalize", booleans: "inert" });
reflectKeywords(GlobalAttributes, "dir", "ltr rtl auto");
reflectWith(GlobalAttributes, "contentEditable", editability, (value) => (value === "inherit" ? null : `${value}`));
reflectWith(
  GlobalAttributes,
  "hidden",
  (text) => parseKeyword(text, "until-found", false, true),
  (value) => (value === "until-found" ? value : value ? "" : null),
);
reflectWith(
  GlobalAttributes,
  "draggable",
  (text, element) =>
    parseSwitch(text || undefined) ??
    (element[NAME] === "img" || (element[NAME] === "a" && "href" in element[ATTRIBUTES])),
  (value) => `${!!value}`,
);
reflectWith(
  GlobalAttributes,
  "spellcheck",
  (_text, element) => inherited(element, ({ spellcheck }) => parseSwitch(spellcheck), true),
  (value) => `${!!value}`,
);
reflectWith(
  GlobalAttributes,
  "translate",
  (_text, element) => inherited(element, ({ translate }) => parseSwitch(translate, "yes", "no"), true),
  (value) => (value ? "yes" : "no"),
);

/** @partial HTMLElement SVGElement MathMLElement: tabIndex autofocus nonce */
export class SharedAttributes {}
reflect(SharedAttributes, { strings: "nonce", booleans: "autofocus" });
reflectWith(
  SharedAttributes,
  "tabIndex",
  (text, element) => parseInteger(text, element[NAME] in TABBABLE ? 0 : -1, -Infinity),
  (value) => `${value | 0}`,
);

/** @partial Element: slot part */
export class ElementAttributeTable {}
reflect(ElementAttributeTable, { strings: "slot" });
reflectTokens(ElementAttributeTable, "part", "part");
