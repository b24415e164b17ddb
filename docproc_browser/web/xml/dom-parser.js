// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#the-domparser-interface
import { createText } from "../dom/character-data.js";
import { allocateElement } from "../dom/create-element.js";
import { HTML_NS, STATE } from "../dom/fields.js";
import { appendUnseen, insert } from "../dom/mutation.js";
import { createXmlDocument } from "../dom/xml-nodes.js";
import { load, realm } from "../host.js";
import { wordSet } from "../webidl/intrinsics.js";
import { parseHtmlDocument, parseXmlInto } from "./parsing.js";

const XML_TYPES = wordSet("text/xml application/xml application/xhtml+xml image/svg+xml");

/** @partial Document */
export class DocumentParsing {
  static parseHTMLUnsafe(text) {
    const document = parseHtmlDocument(`${text}`, "about:blank");
    load("html/elements/template.js").attachDeclaredShadows(document);
    return document;
  }
}

/** @global */
export class DOMParser {
  parseFromString(text, type) {
    const { url } = realm.document[STATE];
    if (`${type}` === "text/html") return parseHtmlDocument(`${text}`, url);
    if (!(type in XML_TYPES)) throw new TypeError(`'${type}' is not a supported type`);
    const document = createXmlDocument(`${type}`, url);
    const problem = parseXmlInto(document, `${text}`);
    if (problem !== null) {
      const report = allocateElement(document, "parsererror", HTML_NS);
      appendUnseen(report, createText(document, problem));
      insert(document, report, null);
    }
    return document;
  }
}
