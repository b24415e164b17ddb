// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dynamic-markup-insertion
import { LISTENERS, STATE } from "../dom/fields.js";
import { replaceAllChildren } from "../dom/mutation.js";
import { abandonParse } from "../dom/native-tree.js";
import { host, realm } from "../host.js";
import { apply, join, window } from "../webidl/intrinsics.js";
import { queueParsing, startParser, writeToParser } from "./parser.js";

function requireHtml(document) {
  if (!document[STATE].isHtml) throw new DOMException("Only HTML documents can be written to", "InvalidStateError");
  return document[STATE];
}

function openDocument(document) {
  const { native, parser } = requireHtml(document);
  if (parser?.level > 0) return;
  // Scripts may still hold nodes of the old parse.
  if (native !== null) abandonParse(native);
  document[LISTENERS] = undefined;
  if (document === realm.document) {
    window[LISTENERS] = undefined;
    realm.navigable.pendingNavigation = null;
  }
  replaceAllChildren(document, null);
  startParser(document, null);
}

function write(document, text) {
  const state = requireHtml(document);
  if (!(state.parser?.level > 0 || state.parser?.isScriptCreated)) {
    if (state.runningExternalScript) return;
    openDocument(document);
  }
  writeToParser(state.parser, text);
}

/** Ends the input of a parser that document.open made. */
export function flushParser(parser) {
  parser.isScriptCreated = false;
  host("tree.finish", parser.document[STATE].native.id);
  if (parser.level === 0) writeToParser(parser, "");
  queueParsing(parser);
}

/** @partial Document */
export class DynamicMarkup {
  open(...args) {
    if (args.length > 2) return apply(window.open, window, args);
    openDocument(this);
    return this;
  }
  close() {
    const { parser } = requireHtml(this);
    if (parser?.isScriptCreated) flushParser(parser);
  }
  write(...texts) {
    write(this, textOf(texts));
  }
  writeln(...texts) {
    write(this, `${textOf(texts)}\n`);
  }
}

function textOf(values) {
  for (let i = 0; i < values.length; i++) values[i] = `${values[i]}`;
  return join(values, "");
}
