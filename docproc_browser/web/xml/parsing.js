// Builds documents from text. renderer/services/xml.py gives the format of parsed XML.
// https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents
import { createCharacterData, createComment, createText } from "../dom/character-data.js";
import { allocateElement } from "../dom/create-element.js";
import { createFragment } from "../dom/document-fragment.js";
import { createDoctype } from "../dom/document-type.js";
import { createDocument } from "../dom/document.js";
import { ATTRIBUTES, CONTENT, DOCUMENT, NAME, NAMESPACE, PARENT, PREFIX, STATE, extrasOf } from "../dom/fields.js";
import { appendUnseen, insert } from "../dom/mutation.js";
import { buildNodes, markAlreadyStarted } from "../dom/native-tree.js";
import { CDATASection, createInstruction, createXmlDocument } from "../dom/xml-nodes.js";
import { host, load, realm } from "../host.js";
import { setPrototypeOf, split } from "../webidl/intrinsics.js";
import { escapeAttribute } from "./serializing.js";

/** The node for any item but an end. */
export function createNode(document, item) {
  if (typeof item === "string") return createText(document, item);
  const name = item[0];
  if (name === "#comment") return createComment(document, item[1]);
  if (name === "#cdata-section") return createCharacterData(CDATASection, document, item[1]);
  if (name === "#instruction") return createInstruction(document, item[1], item[2]);
  if (name === "#doctype") return createDoctype(document, item[1], item[2], item[3]);
  const parts = split(name, ":");
  const element = allocateElement(document, parts.at(-1), item[1], setPrototypeOf(item[2], null));
  if (parts.length > 1) element[PREFIX] = parts[0];
  if (item[3] !== null) extrasOf(element).attributeNamespaces = setPrototypeOf(item[3], null);
  return element;
}

/** Its scripts never run. */
function buildFragment(document, items) {
  const parents = [createFragment(document)];
  for (let i = 0, depth = 0; i < items.length; i++) {
    if (items[i] === 0) {
      depth--;
      continue;
    }
    const node = createNode(parents[depth][DOCUMENT], items[i]);
    appendUnseen(parents[depth], node);
    if (node[ATTRIBUTES] === undefined) continue;
    if (node[NAME] === "script") markAlreadyStarted([node]);
    parents[++depth] = node[CONTENT] ?? node;
  }
  return parents[0];
}

/** Adds the text's nodes to an empty document. Returns why it is not well-formed, or null. */
export function parseXmlInto(document, text) {
  const items = host("xml.parse", text);
  if (typeof items === "string") return items;
  insert(document, buildFragment(document, items), null);
  return null;
}

/** Null if the text is not well-formed. */
export function parseXmlDocument(text, contentType, url) {
  const document = createXmlDocument(contentType, url);
  if (parseXmlInto(document, text) !== null) return null;
  return realm.settings.explorer ? load("explorer/msxml.js").asMsxmlDocument(document) : document;
}

export function parseHtmlDocument(text, url) {
  const document = createDocument("text/html", url);
  const fragment = createFragment(document);
  const { 0: items, 1: isQuirks } = host("tree.parse_document", text);
  document[STATE].isQuirks = isQuirks;
  markAlreadyStarted(buildNodes(fragment, items));
  insert(document, fragment, null);
  return document;
}

/** The xmlns attributes that are in force at an element, as markup. */
function declarationsAt(context) {
  const declarations = { __proto__: null };
  for (let element = context; element?.[ATTRIBUTES]; element = element[PARENT]) {
    declarations[element[PREFIX] === null ? "xmlns" : `xmlns:${element[PREFIX]}`] ??= element[NAMESPACE] ?? "";
    for (const name in element[ATTRIBUTES])
      if (split(name, ":")[0] === "xmlns") declarations[name] ??= element[ATTRIBUTES][name];
  }
  let markup = "";
  for (const name in declarations) markup += ` ${name}="${escapeAttribute(declarations[name])}"`;
  return markup;
}

/** https://html.spec.whatwg.org/multipage/xhtml.html#xml-fragment-parsing-algorithm */
export function parseXmlFragment(context, markup) {
  const document = (context[CONTENT] ?? context)[DOCUMENT];
  const items = host("xml.parse", `<context${declarationsAt(context)}>${markup}</context>`);
  if (typeof items === "string") throw new DOMException(`The markup is not well-formed: ${items}`, "SyntaxError");
  return buildFragment(document, items.slice(1, -1));
}
