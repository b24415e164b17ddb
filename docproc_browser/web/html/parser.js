// Drives the native parser from script to script. https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
import { setAttribute } from "../dom/attributes.js";
import { createFragment } from "../dom/document-fragment.js";
import {
  ATTRIBUTES,
  DATA,
  FIRST,
  LAST,
  NEXT,
  PARENT,
  PREVIOUS,
  STATE,
  TEXT_NODE,
  TYPE,
  extrasOf,
} from "../dom/fields.js";
import { insert, remove, setData } from "../dom/mutation.js";
import { buildNodes } from "../dom/native-tree.js";
import { childrenOf } from "../dom/traversal.js";
import { host, realm } from "../host.js";
import { create, keys } from "../webidl/intrinsics.js";
import { queueTask } from "./event-loop.js";
import { finishLoading } from "./lifecycle.js";
import { prepareScript } from "./scripts.js";

const MAX_WRITE_DEPTH = 21; // as in Chromium

/** `source` is the markup's number. With null, the input is what scripts write until they close the document. */
export function startParser(document, source) {
  const state = document[STATE];
  state.readyState = "loading";
  state.native = {
    id: host("tree.open", source),
    generation: 0, // changes when there are new unbuilt elements to search
    handles: [null, document],
    elements: [null], // by native id
    revealed: create(null),
    searches: create(null),
    revealedIds: create(null),
  };
  state.parser = {
    document,
    isScriptCreated: source === null,
    level: 0, // of nested scripts; above 0 there is an insertion point
    blockingScript: null,
    deferredScripts: [],
    hasEnded: false,
  };
  if (source !== null) queueParsing(state.parser);
}

export function queueParsing(parser) {
  queueTask(() => continueParsing(parser));
}

/** One task for each script. */
function continueParsing(parser) {
  if (parser.document[STATE].parser !== parser) return;
  parser.level = 0;
  const { blockingScript } = parser;
  parser.blockingScript = null;
  if (blockingScript !== null) host("tree.write", parser.document[STATE].native.id, 0, "");
  const run = blockingScript ?? parseToScript(parser, "");
  if (run === null) {
    if (parser.hasEnded) finishLoading(parser);
    return;
  }
  // The parser goes on before any timer or response, as it mostly does in a browser.
  queueTask(() => continueParsing(parser), -Infinity);
  runAtNextLevel(parser, run);
}

/** Gives a page whose scripts have been halted the rest of its markup. */
export function finishParsing() {
  const { parser, native } = realm.document[STATE];
  if (parser === null || parser.isScriptCreated) return;
  parser.level = 0;
  host("tree.write", native.id, 0, "");
  while (parseToScript(parser, "") !== null);
}

function runAtNextLevel(parser, run) {
  parser.level++;
  run();
  parser.level--;
}

/** Parses written text, at once unless a script has to load first. */
export function writeToParser(parser, text) {
  if (parser.level > MAX_WRITE_DEPTH) {
    host("results.limit", `document.write nested more than ${MAX_WRITE_DEPTH} deep`);
    return;
  }
  if (parser.blockingScript !== null) {
    host("tree.write", parser.document[STATE].native.id, parser.level, text);
    return;
  }
  for (let run = parseToScript(parser, text); run !== null; run = parseToScript(parser, "")) {
    if (run.isExternal) {
      parser.blockingScript = run;
      if (parser.isScriptCreated) queueParsing(parser);
      return;
    }
    runAtNextLevel(parser, run);
    if (parser.blockingScript !== null) break;
  }
}

/** Returns a function that runs the next script that blocks the parser, or null at the end of this level's input. */
function parseToScript(parser, text) {
  const state = parser.document[STATE];
  const { native } = state;
  for (; !parser.hasEnded && state.parser === parser; text = "") {
    const answer = host("tree.advance", native.id, parser.level, text, state.customElementSelector ?? "");
    const { 0: changes, 1: handle, 2: line } = answer;
    parser.hasEnded = answer[3];
    state.isQuirks = answer[4];
    native.generation++;
    for (let i = 0; i < changes.length; i++) applyChange(parser.document, changes[i]);
    if (handle === 0) break;
    const run = prepareScript(native.handles[handle], parser, line);
    if (run !== null) return run;
  }
  return null;
}

function applyChange(document, change) {
  const { handles } = document[STATE].native;
  const { 0: kind, 2: items } = change;
  const parent = handles[change[1]];
  if (kind === "remove") {
    if (parent[PARENT] !== null) remove(parent);
  } else if (kind === "attributes") {
    const names = keys(items);
    for (let i = 0; i < names.length; i++)
      if (!(names[i] in parent[ATTRIBUTES])) setAttribute(parent, names[i], items[names[i]]);
  } else {
    const fragment = createFragment(document);
    const scripts = buildNodes(fragment, items, parent);
    // Those in a template are not the parser's to run.
    for (let i = 0; i < scripts.length; i++)
      extrasOf(scripts[i]).isParserInserted = scripts[i].ownerDocument === document;
    if (kind === "wrap") rewrap(parent, fragment[FIRST]);
    insertParsed(parent, fragment, handles[change[3]]?.[PARENT] === parent ? handles[change[3]] : null);
  }
}

/** The adoption agency gave a block's children to a copy of a formatting element. */
function rewrap(block, wrapper) {
  const children = childrenOf(block);
  const first = wrapper[FIRST];
  for (let i = 0; i < children.length; i++) insert(wrapper, children[i], first);
}

function insertParsed(parent, fragment, next) {
  const previous = next === null ? parent[LAST] : next[PREVIOUS];
  const first = fragment[FIRST];
  if (first[TYPE] === TEXT_NODE && previous?.[TYPE] === TEXT_NODE) {
    setData(previous, previous[DATA] + first[DATA], previous[DATA].length, 0);
    remove(first);
  }
  if (fragment[FIRST] !== null) insert(parent, fragment[FIRST][NEXT] === null ? fragment[FIRST] : fragment, next);
}
