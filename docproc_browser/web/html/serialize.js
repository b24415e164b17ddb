// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
import { qualifiedName } from "../dom/element.js";
import {
  ATTRIBUTES,
  CDATA_SECTION_NODE,
  COMMENT_NODE,
  CONTENT,
  DATA,
  DOCUMENT,
  DOCUMENT_TYPE_NODE,
  ELEMENT_NODE,
  FIRST,
  HTML_NS,
  NAME,
  NAMESPACE,
  NEXT,
  PARENT,
  STATE,
  TEXT_NODE,
  TYPE,
  UNBUILT,
} from "../dom/fields.js";
import { nativeMarkup } from "../dom/native-tree.js";
import { includes, join, replaceAll, wordSet } from "../webidl/intrinsics.js";

const VOID_ELEMENTS = wordSet(
  "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr",
);
const RAW_TEXT_ELEMENTS = wordSet("script style xmp iframe noembed noframes plaintext noscript");

export function escapeText(text) {
  if (includes(text, "&")) text = replaceAll(text, "&", "&amp;");
  if (includes(text, "<")) text = replaceAll(text, "<", "&lt;");
  if (includes(text, ">")) text = replaceAll(text, ">", "&gt;");
  return includes(text, "\xa0") ? replaceAll(text, "\xa0", "&nbsp;") : text;
}

/** How a node's own markup differs from the standard's. record/snapshot.js has another. */
const AS_IN_THE_STANDARD = {
  __proto__: null,
  escapeText,
  escapeAttribute: (value) => replaceAll(escapeText(value), '"', "&quot;"),
  rawText: (text) => text,
  comment: (data) => `<!--${data}-->`,
  unbuilt: nativeMarkup,
  extraAttributes: null, // (element) => markup
  childrenOf: null, // (element) => an array to write in place of its children, or null
};

export function isVoidElement(element) {
  return element[NAME] in VOID_ELEMENTS && element[NAMESPACE] === HTML_NS;
}

function holdsRawText(parent) {
  if (parent === null || !(parent[NAME] in RAW_TEXT_ELEMENTS) || parent[NAMESPACE] !== HTML_NS) return false;
  return parent[NAME] !== "noscript" || parent[DOCUMENT][STATE].window !== null;
}

/** The markup of `root`'s children, or with `withRoot` of `root` itself. */
export function serializeHtml(root, withRoot, style = AS_IN_THE_STANDARD) {
  if (!withRoot && root[UNBUILT]) return style.unbuilt(root);
  const { escapeText: text, escapeAttribute, extraAttributes, childrenOf } = style;
  const parts = [];
  let count = 0;
  // What to go on with after each open element. `list` is set where the children are not the tree's own.
  let outer = null;
  let list = withRoot ? [root] : null;
  let index = 0;
  let node = withRoot ? root : (root[CONTENT] ?? root)[FIRST];
  for (;;) {
    while (node === null) {
      if (outer === null) return join(parts, "");
      parts[count++] = outer.endTag;
      ({ node, list, index, outer } = outer);
    }
    const next = list === null ? node[NEXT] : (list[++index] ?? null);
    const type = node[TYPE];
    if (type === ELEMENT_NODE) {
      const name = qualifiedName(node);
      const attributes = node[ATTRIBUTES];
      let tag = `<${name}`;
      for (const key in attributes) tag += ` ${key}="${escapeAttribute(attributes[key])}"`;
      parts[count++] = extraAttributes === null ? `${tag}>` : `${tag}${extraAttributes(node)}>`;
      if (!isVoidElement(node)) {
        outer = { endTag: `</${name}>`, node: next, list, index, outer };
        list = childrenOf === null ? null : childrenOf(node);
        index = 0;
        if (list === null && node[UNBUILT]) parts[count++] = style.unbuilt(node);
        node =
          list !== null
            ? (list[0] ?? null)
            : node[UNBUILT]
              ? null
              : (name === "template" ? (node[CONTENT] ?? node) : node)[FIRST];
        continue;
      }
    } else if (type === TEXT_NODE || type === CDATA_SECTION_NODE) {
      parts[count++] = holdsRawText(node[PARENT]) ? style.rawText(node[DATA], node[PARENT][NAME]) : text(node[DATA]);
    } else if (type === DOCUMENT_TYPE_NODE) {
      parts[count++] = `<!DOCTYPE ${node[STATE].name}>`;
    } else {
      parts[count++] = style.comment(type === COMMENT_NODE ? node[DATA] : `?${node[NAME]} ${node[DATA]}?`);
    }
    node = next;
  }
}
