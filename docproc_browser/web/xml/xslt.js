// https://dom.spec.whatwg.org/#interface-xsltprocessor
import { allocateElement } from "../dom/create-element.js";
import { HTML_NS, STATE } from "../dom/fields.js";
import { escapeText } from "../dom/serialize.js";
import { requireNode } from "../dom/validity.js";
import { host } from "../host.js";
import { parseFragment } from "../html/markup.js";
import { create, stringifyJson } from "../webidl/intrinsics.js";
import { parseHtmlDocument, parseXmlDocument, parseXmlFragment } from "./parsing.js";
import { serializeXml } from "./serializing.js";

/** The output's `method` and `text`, or null. A stylesheet can load nothing: no import, include or document(). */
export function transform(stylesheet, source, parameters = {}, prefersHtml = false) {
  const result = host(
    "xml.transform",
    serializeXml(stylesheet, true),
    serializeXml(requireNode(source), true),
    stringifyJson(parameters),
    prefersHtml,
  );
  return result && { method: result[0], text: result[1] };
}

const withoutProlog = (text) => text.replace(/^(?:<\?xml [^>]*>\s*)?(?:<!DOCTYPE[^>]*>\s*)?|\n$/gi, "");

/** @global */
export class XSLTProcessor {
  #stylesheet = null;
  #parameters = create(null);
  #transform(source, prefersHtml) {
    return this.#stylesheet && transform(this.#stylesheet, source, this.#parameters, prefersHtml);
  }
  importStylesheet(node) {
    this.#stylesheet = requireNode(node);
  }
  transformToFragment(source, document) {
    const output = this.#transform(source, document[STATE].isHtml);
    if (output === null) return null;
    const markup = output.method === "text" ? escapeText(output.text) : withoutProlog(output.text);
    const isHtml = document[STATE].isHtml && output.method === "html";
    const context = allocateElement(document, "template", isHtml ? HTML_NS : null);
    return document.adoptNode(isHtml ? parseFragment(context, markup, true) : parseXmlFragment(context, markup));
  }
  transformToDocument(source) {
    const output = this.#transform(source);
    if (output === null) return null;
    if (output.method === "xml") return parseXmlDocument(output.text, "application/xml");
    return parseHtmlDocument(output.method === "html" ? output.text : `<pre>${escapeText(output.text)}</pre>`);
  }
  setParameter(_namespace, name, value) {
    this.#parameters[name] = `${value}`;
  }
  getParameter(_namespace, name) {
    return this.#parameters[name] ?? null;
  }
  removeParameter(_namespace, name) {
    delete this.#parameters[name];
  }
  clearParameters() {
    this.#parameters = create(null);
  }
  reset() {
    this.#stylesheet = null;
    this.clearParameters();
  }
}
