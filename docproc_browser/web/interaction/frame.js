// Keeps up with one frame's document: what it holds at first, and what each action adds or changes.
import { ATTRIBUTES, CONNECTED, DOCUMENT, ELEMENT_NODE, NAME, PARENT, STATE, TYPE } from "../dom/fields.js";
import { addWatcher } from "../dom/mutation.js";
import { load, realm } from "../host.js";
import { push, window } from "../webidl/intrinsics.js";
import { BITS, BITS_BY_ATTRIBUTE, BITS_BY_EVENT, gesturesHeardBy, newDelegates } from "./listeners.js";
import { forgetGesture, surveyDocument, surveyNode } from "./survey.js";

let visit = null;
let parsed = null; // the document and how far its parser had come, at the last whole survey
let heardAtRoot = 0;
let added = [];
let altered = [];
let rewired = [];

const isShown = (node) => node[CONNECTED] && node[DOCUMENT] === realm.document;

function noteRewiring(element, gesture) {
  forgetGesture(element, gesture);
  if (rewired[rewired.length - 1] !== element) push(rewired, element);
}

const watcher = {
  __proto__: null,
  childList(parent, nodes) {
    if (parent[DOCUMENT] !== realm.document) return;
    visit.changes++;
    if (!parent[CONNECTED]) return;
    for (let i = 0; i < nodes.length; i++) if (nodes[i][TYPE] === ELEMENT_NODE) push(added, nodes[i]);
    if (parent[NAME] === "style") push(altered, parent);
    const select = parent[NAME] === "optgroup" ? parent[PARENT] : parent;
    if (select[NAME] === "select") noteRewiring(select, BITS.change);
  },
  attribute(element, name) {
    if (!isShown(element)) return;
    visit.changes++;
    if (load("interaction/links.js").mayBeAddress(name, element[ATTRIBUTES][name])) push(altered, element);
    if (name === "href" || name === "disabled") noteRewiring(element, BITS.click);
    else if (name in BITS_BY_ATTRIBUTE) noteRewiring(element, BITS_BY_ATTRIBUTE[name]);
  },
  data(node) {
    if (node[DOCUMENT] === realm.document) visit.changes++;
  },
  listener(target, type) {
    if (type in BITS_BY_EVENT && target[TYPE] === ELEMENT_NODE && isShown(target))
      noteRewiring(target, BITS_BY_EVENT[type]);
  },
};

function collectChanges() {
  const changes = { added, altered, rewired };
  added = [];
  altered = [];
  rewired = [];
  const forEachShown = (elements, steps) => {
    for (let i = 0; i < elements.length; i++) if (isShown(elements[i])) steps(elements[i]);
  };
  forEachShown(changes.altered, (element) => load("interaction/links.js").observeLinksOf(element));
  forEachShown(changes.added, (element) => surveyNode(visit, element, true));
  forEachShown(changes.rewired, (element) => surveyNode(visit, element, false));
}

export function collect(currentVisit) {
  if (visit === null) addWatcher(watcher);
  visit = currentVisit;
  const { document } = realm;
  const { parser } = document[STATE];
  if (parser?.isScriptCreated) load("html/dynamic-markup.js").flushParser(parser);
  const { native } = document[STATE];
  const isNew = parsed?.document !== document || parsed.native !== native || parsed.generation !== native?.generation;
  const heard = gesturesHeardBy(document) | gesturesHeardBy(window);
  if (isNew) {
    parsed = { document, native, generation: native?.generation };
    surveyDocument(visit, visit.action !== null);
  } else if (heard & ~heardAtRoot) {
    surveyNode(visit, document, false);
  }
  heardAtRoot |= heard;
  for (let i = 0; i < newDelegates.length; i++) if (isShown(newDelegates[i])) surveyNode(visit, newDelegates[i], false);
  newDelegates.length = 0;
  if (added.length + altered.length + rewired.length > 0) collectChanges();
}
