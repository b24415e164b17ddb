// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
import { includes, join, replaceAll, wordSet } from "../webidl/intrinsics.js";
import { qualifiedName } from "./element.js";
import {
  ATTRIBUTES,
  CDATA_SECTION_NODE,
  COMMENT_NODE,
  CONTENT,
  DATA,
  DOCUMENT,
  DOCUMENT_TYPE_NODE,
  FIRST,
  FIRST_REACHED,
  HTML_NS,
  NAME,
  NAMESPACE,
  NEXT,
  NEXT_REACHED,
  PARENT,
  PRISTINE,
  STATE,
  TEXT_NODE,
  TYPE,
  UNBUILT,
} from "./fields.js";
import { isPristine, nativeMarkup } from "./native-tree.js";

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
  isNative: isPristine, // whether lexbor can write its children
  native: nativeMarkup,
  between: null, // (element, index) => what stands before that reached child of a sparse element, or after the last
  extraAttributes: null, // (element) => markup
  childrenOf: null, // (element) => an array to write in place of its children, or null
  textOnly: wordSet(""), // the names of elements whose other children are left out
};

export function isVoidElement(element) {
  return element[NAME] in VOID_ELEMENTS && element[NAMESPACE] === HTML_NS;
}

function holdsRawText(parent) {
  if (parent[NAMESPACE] !== HTML_NS) return false;
  return parent[NAME] !== "noscript" || parent[DOCUMENT][STATE].window !== null;
}

function startTag(element, name, { escapeAttribute, extraAttributes }) {
  const attributes = element[ATTRIBUTES];
  let tag = "<" + name;
  for (const key in attributes) tag += " " + key + '="' + escapeAttribute(attributes[key]) + '"';
  return extraAttributes === null ? tag + ">" : tag + extraAttributes(element) + ">";
}

function otherMarkup(node, style) {
  const type = node[TYPE];
  if (type === TEXT_NODE || type === CDATA_SECTION_NODE) return style.escapeText(node[DATA]);
  if (type === DOCUMENT_TYPE_NODE) return `<!DOCTYPE ${node[STATE].name}>`;
  return style.comment(type === COMMENT_NODE ? node[DATA] : `?${node[NAME]} ${node[DATA]}?`);
}

function sparseChildren(element, between) {
  const list = [between(element, 0)];
  for (let child = element[FIRST_REACHED], i = 1; child !== null; child = child[NEXT_REACHED], i++) {
    list[2 * i - 1] = child;
    list[2 * i] = between(element, i);
  }
  return list;
}

function textChildren(element) {
  const list = [];
  for (let child = element[FIRST]; child !== null; child = child[NEXT])
    if (child[TYPE] === TEXT_NODE || child[TYPE] === CDATA_SECTION_NODE) list[list.length] = child;
  return list;
}

/** The markup of `root`'s children, or with `withRoot` of `root` itself. */
export function serializeHtml(root, withRoot, style = AS_IN_THE_STANDARD) {
  const { escapeText: escape, childrenOf, isNative, between, textOnly } = style;
  if (!withRoot && isNative(root)) return style.native(root);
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
    if (typeof node === "string") {
      parts[count++] = node;
      node = next;
      continue;
    }
    if (node[UNBUILT] === null) {
      const parent = node[PARENT];
      if (node[TYPE] !== TEXT_NODE) parts[count++] = otherMarkup(node, style);
      else if (parent?.[NAME] in RAW_TEXT_ELEMENTS && holdsRawText(parent))
        parts[count++] = style.rawText(node[DATA], parent[NAME]);
      else parts[count++] = escape(node[DATA]);
      node = next;
      continue;
    }
    const name = qualifiedName(node);
    const others = childrenOf === null ? null : childrenOf(node);
    parts[count++] = startTag(node, name, style);
    if (name in VOID_ELEMENTS && node[NAMESPACE] === HTML_NS) {
      node = next;
    } else if (others === null && node[PRISTINE] !== 0 && isNative(node)) {
      parts[count++] = style.native(node) + "</" + name + ">";
      node = next;
    } else {
      outer = { endTag: "</" + name + ">", node: next, list, index, outer };
      if (name in textOnly && node[NAMESPACE] === HTML_NS) list = textChildren(node);
      else list = others ?? (node[UNBUILT] < 0 && between !== null ? sparseChildren(node, between) : null);
      index = 0;
      node = list !== null ? (list[0] ?? null) : ((name === "template" && node[CONTENT]) || node)[FIRST];
    }
  }
}
