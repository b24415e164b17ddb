// MSXML's DOMDocument, as members on the standard XML nodes.
// https://learn.microsoft.com/en-us/previous-versions/windows/desktop/ms756987(v=vs.85)
import { fireEvent } from "../dom/dispatch.js";
import { ATTRIBUTES, DATA, DOCUMENT, STATE, TEXT_NODE, TYPE } from "../dom/fields.js";
import { remove, replaceAllChildren } from "../dom/mutation.js";
import { locateNamespace } from "../dom/namespace-lookup.js";
import { Node } from "../dom/node.js";
import { following } from "../dom/traversal.js";
import { XMLDocument, createXmlDocument } from "../dom/xml-nodes.js";
import { load } from "../host.js";
import { defineValue, include } from "../webidl/interfaces.js";
import { assign, setPrototypeOf } from "../webidl/intrinsics.js";
import { XMLHttpRequest } from "../xhr/xml-http-request.js";
import { parseXmlInto } from "../xml/parsing.js";
import { serializeXml } from "../xml/serializing.js";
import { compileXPath } from "../xml/xpath/compile.js";
import { stringValue, toNodes } from "../xml/xpath/values.js";

const isXmlNode = (node) => !node[DOCUMENT][STATE].isHtml;

/** Prefixes come from the SelectionNamespaces property, or else are the document's own. */
function select(node, path) {
  const declarations = `${node[DOCUMENT][STATE].properties?.SelectionNamespaces}`.matchAll(
    /xmlns:([^\s=]+)\s*=\s*["']([^"']*)/g,
  );
  const declared = new Map([...declarations].map((found) => found.slice(1)));
  return toNodes(
    compileXPath(`${path}`, (prefix) => declared.get(prefix) ?? locateNamespace(node, prefix) ?? "")(node),
  );
}

class MsxmlNode {
  get xml() {
    return isXmlNode(this) ? serializeXml(this, true) : undefined;
  }
  get text() {
    return isXmlNode(this) ? stringValue(this).trim() : this[ATTRIBUTES]?.text;
  }
  set text(value) {
    if (isXmlNode(this)) this.textContent = value;
    else defineValue(this, "text", value);
  }
  get baseName() {
    return this.localName ?? "";
  }
  selectNodes(path) {
    const nodes = select(this, path);
    let position = 0;
    const list = load("html/collections.js").createLiveList(() => nodes);
    return assign(list, { nextNode: () => nodes[position++] ?? null, reset: () => void (position = 0) });
  }
  selectSingleNode(path) {
    return select(this, path)[0] ?? null;
  }
  transformNode(stylesheet) {
    const output = load("xml/xslt.js").transform(stylesheet, this);
    if (output === null) throw new Error("The stylesheet could not be applied");
    return output.text;
  }
  transformNodeToObject(stylesheet, document) {
    document.loadXML(this.transformNode(stylesheet));
  }
}
include(MsxmlNode, Node);

/** MSXML drops text that is only white space, and pages count on firstChild being an element. */
function dropWhiteSpace(document) {
  const blank = [];
  for (let node = document; node !== null; node = following(node, document))
    if (node[TYPE] === TEXT_NODE && /^[ \t\r\n]*$/.test(node[DATA])) blank.push(node);
  blank.forEach((node) => remove(node));
}

function setOutcome(document, problem) {
  document.parseError = {
    errorCode: problem === null ? 0 : -1,
    reason: problem ?? "",
    line: 0,
    linepos: 0,
    srcText: "",
  };
  if (!document.preserveWhiteSpace) dropWhiteSpace(document);
  return problem === null;
}

class MsxmlDocument extends XMLDocument {
  get readyState() {
    return this[STATE].isLoading ? 1 : 4;
  }
  loadXML(text) {
    replaceAllChildren(this, null);
    return setOutcome(this, parseXmlInto(this, `${text}`));
  }
  /** From a URL or another document. */
  load(source) {
    if (source?.[DOCUMENT]) return this.loadXML(serializeXml(source, true));
    const request = new XMLHttpRequest();
    const isAsynchronous = this.async !== "false" && !!this.async;
    const finish = () => {
      this[STATE].isLoading = false;
      const succeeded = this.loadXML(request.status === 200 ? request.responseText : "");
      fireEvent(this, "readystatechange");
      return succeeded;
    };
    this[STATE].isLoading = true;
    if (isAsynchronous) request.onloadend = finish;
    try {
      request.open("GET", source, isAsynchronous);
      request.send();
    } catch {
      return finish(); // MSXML reports a failed request through parseError
    }
    return isAsynchronous || finish();
  }
  setProperty(name, value) {
    (this[STATE].properties ??= { __proto__: null })[name] = value;
  }
  getProperty(name) {
    return this[STATE].properties?.[name];
  }
  createNode(type, name, namespace) {
    return /^(?:2|attribute)$/.test(type)
      ? this.createAttributeNS(namespace, name)
      : this.createElementNS(namespace, name);
  }
}

/** Null gives an empty one. */
export function asMsxmlDocument(standard) {
  const document = standard ?? createXmlDocument("application/xml");
  if (document instanceof MsxmlDocument) return document;
  assign(setPrototypeOf(document, MsxmlDocument.prototype), { async: true, preserveWhiteSpace: false });
  setOutcome(document, null);
  return document;
}
