// Displays an XHTML, SVG or other XML document. https://html.spec.whatwg.org/multipage/document-lifecycle.html#read-xml
import { fireEvent } from "../dom/dispatch.js";
import { ATTRIBUTES, CONTENT, DOCUMENT, HTML_NS, NAME, NAMESPACE, STATE, SVG_NS, extrasOf } from "../dom/fields.js";
import { insert } from "../dom/mutation.js";
import { host } from "../host.js";
import { queueTask } from "../html/event-loop.js";
import { finishLoading } from "../html/lifecycle.js";
import { startParser } from "../html/parser.js";
import { prepareScript } from "../html/scripts.js";
import { createNode } from "./parsing.js";

const isScript = (node) => node[NAME] === "script" && (node[NAMESPACE] === HTML_NS || node[NAMESPACE] === SVG_NS);

/** Inserts the nodes in order, and yields a function wherever the page's code has to run. */
function* insertNodes(parser, items) {
  const open = [parser.document];
  for (let i = 0, depth = 0; i < items.length; i++) {
    const parent = open[depth][CONTENT] ?? open[depth];
    if (items[i] === 0) {
      const run = isScript(open[depth--]) ? prepareScript(parent, parser) : null;
      if (run !== null) yield run;
      continue;
    }
    const node = createNode(parent[DOCUMENT], items[i]);
    if (isScript(node)) extrasOf(node).isParserInserted = true;
    if (node[ATTRIBUTES] !== undefined) open[++depth] = node;
    insert(parent, node, null);
  }
  const root = parser.document.documentElement;
  if (root?.[NAMESPACE] === SVG_NS) yield () => fireEvent(root, "load");
}

export function loadXmlDocument(document, source) {
  const state = document[STATE];
  const items = host("xml.parse_source", source);
  if (typeof items === "string") {
    // A browser would show an error, but the text and links of the markup are worth more.
    state.isHtml = true;
    startParser(document, source);
    return;
  }
  const parser = (state.parser = { document, isScriptCreated: false, level: 0, deferredScripts: [] });
  const scripts = insertNodes(parser, items);
  const runNext = () => {
    const { value: run, done } = scripts.next();
    if (done) return finishLoading(parser);
    queueTask(runNext, -Infinity);
    return run();
  };
  state.readyState = "loading";
  queueTask(runNext);
}
