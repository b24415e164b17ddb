// innerHTML and its relatives. https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization
import { createText } from "../dom/character-data.js";
import { allocateElement } from "../dom/create-element.js";
import { createFragment } from "../dom/document-fragment.js";
import {
  CONTENT,
  DOCUMENT,
  DOCUMENT_NODE,
  ELEMENT_NODE,
  FIRST,
  HOST,
  HTML_NS,
  MATHML_NS,
  NAME,
  NEXT,
  PARENT,
  STATE,
  SVG_NS,
  TYPE,
} from "../dom/fields.js";
import { appendUnseen, insert, replaceAllChildren, replaceChildren } from "../dom/mutation.js";
import { buildNodes, markAlreadyStarted, namespaceBelow } from "../dom/native-tree.js";
import { serializeHtml } from "../dom/serialize.js";
import { ensureInsertable } from "../dom/validity.js";
import { ask, host, load } from "../host.js";
import { includes, toLowerCase, wordSet } from "../webidl/intrinsics.js";

const TREAT_TEXT_APART = wordSet("html colgroup frameset script style xmp iframe noembed noframes noscript plaintext");
const WORTH_LEAVING_NATIVE = 1000; // characters

/** https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm */
export function parseFragment(context, markup, runsScripts = false) {
  const document = (context[CONTENT] ?? context)[DOCUMENT];
  if (!context[DOCUMENT][STATE].isHtml) return load("xml/parsing.js").parseXmlFragment(context, markup);
  const fragment = createFragment(document);
  if (markup === "") return fragment;
  if (!includes(markup, "<") && !includes(markup, "\0") && !(context[NAME] in TREAT_TEXT_APART)) {
    const isPlain = !includes(markup, "&") && !includes(markup, "\r");
    appendUnseen(
      fragment,
      createText(document, isPlain ? markup : ask("tree.parse_fragment", markup, "div", "html")[0]),
    );
    return fragment;
  }
  const namespace = namespaceBelow(context, "");
  const kind = namespace === SVG_NS ? "svg" : namespace === MATHML_NS ? "math" : "html";
  const { native } = document[STATE];
  const mayStayNative = native !== null && markup.length > WORTH_LEAVING_NATIVE;
  const kept = mayStayNative ? host("tree.add_fragment", markup, context[NAME], kind, native.id) : null;
  if (kept !== null) native.generation++;
  const scripts = buildNodes(fragment, kept ?? ask("tree.parse_fragment", markup, context[NAME], kind), context);
  if (!runsScripts) markAlreadyStarted(scripts);
  document[STATE].upgradeWithin?.(fragment);
  return fragment;
}

function serialize(node, withRoot) {
  if (node[DOCUMENT][STATE].isHtml) return serializeHtml(node, withRoot);
  return load("xml/serializing.js").serializeXml(node, withRoot);
}

/** Markup that goes beside a node parses as if in its parent, or in a body where that cannot hold it. */
export function contextElement(node) {
  return node[TYPE] === ELEMENT_NODE && node[NAME] !== "html" ? node : allocateElement(node[DOCUMENT], "body", HTML_NS);
}

function adjacentPlace(element, where) {
  const position = toLowerCase(`${where}`);
  if (position === "afterbegin") return { parent: element, next: element[FIRST] };
  if (position === "beforeend") return { parent: element, next: null };
  if (position === "beforebegin") return { parent: element[PARENT], next: element };
  if (position === "afterend") return { parent: element[PARENT], next: element[NEXT] };
  throw new DOMException(`'${where}' is not a position`, "SyntaxError");
}

function insertAdjacent(element, where, node) {
  const { parent, next } = adjacentPlace(element, where);
  if (parent === null) return null;
  ensureInsertable(parent, node);
  insert(parent, node, next);
  return node;
}

function requireModifiable(parent) {
  if (parent !== null && parent[TYPE] !== DOCUMENT_NODE) return parent;
  throw new DOMException("The element has no parent element", "NoModificationAllowedError");
}

function setMarkup(node, markup) {
  replaceAllChildren(node[CONTENT] ?? node, parseFragment(node[HOST] ?? node, markup === null ? "" : `${markup}`));
}

/** @partial Element ShadowRoot */
export class InnerMarkup {
  get innerHTML() {
    return serialize(this, false);
  }
  set innerHTML(markup) {
    setMarkup(this, markup);
  }
  getHTML() {
    return serialize(this, false);
  }
  setHTMLUnsafe(markup) {
    const fragment = parseFragment(this[HOST] ?? this, `${markup}`);
    load("html/elements/template.js").attachDeclaredShadows(fragment);
    replaceAllChildren(this[CONTENT] ?? this, fragment);
  }
}

/** @partial Element */
export class OuterMarkup {
  get outerHTML() {
    return serialize(this, true);
  }
  set outerHTML(markup) {
    const parent = this[PARENT];
    if (parent === null) return;
    const context = requireModifiable(parent)[TYPE] === ELEMENT_NODE ? parent : contextElement(parent);
    replaceChildren(parent, [this], parseFragment(context, markup === null ? "" : `${markup}`), this[NEXT]);
  }
  insertAdjacentHTML(where, markup) {
    const { parent, next } = adjacentPlace(this, where);
    insert(parent, parseFragment(contextElement(requireModifiable(parent)), `${markup}`), next);
  }
  insertAdjacentElement(where, element) {
    return insertAdjacent(this, where, element);
  }
  insertAdjacentText(where, text) {
    insertAdjacent(this, where, createText(this[DOCUMENT], `${text}`));
  }
}
