// Watches a script that runs before its page exists, for any sign that it depends on one. See renderer/engine/libraries.py.
import { hasAnyListener } from "./dom/dispatch.js";
import { FIRST, LAST, STATE } from "./dom/fields.js";
import { agent, host, loop, realm } from "./host.js";
import { displayDocument } from "./html/lifecycle.js";
import { defineValue } from "./webidl/interfaces.js";
import { defineProperty, window, wordSet } from "./webidl/intrinsics.js";

// The parts of a document's state that are the same on every HTML page.
const CONSTANT_STATE = wordSet("isHtml contentType window upgradeWithin inertDocument");

/** Returns a function that ends the watch, and tells whether the script kept to itself. */
export function watchRehearsal() {
  const document = realm.document ?? displayDocument("text/html", "about:blank", "utf-8", null);
  const state = document[STATE];
  let isPure = true;
  // A script may loop for ever on a document that does not exist, and its result is of no use now.
  const spoil = () => {
    if (isPure) host("scripts.abandon_rehearsal");
    isPure = false;
  };
  let stopWatching = () => {};
  const watch = (object, key) => {
    const value = object[key];
    const stopOthers = stopWatching;
    const touch = () => {
      spoil();
      return value;
    };
    defineProperty(object, key, { __proto__: null, get: touch, set: touch, configurable: true });
    stopWatching = () => {
      defineValue(object, key, value);
      stopOthers();
    };
  };
  watch(document, FIRST);
  watch(document, LAST);
  watch(loop, "now");
  watch(realm, "origin");
  watch(realm, "navigable");
  watch(realm.settings, "time");
  document[STATE] = new Proxy(state, {
    __proto__: null,
    get(_state, key) {
      if (!(key in CONSTANT_STATE)) spoil();
      return state[key];
    },
    set() {
      spoil();
      return true;
    },
  });
  realm.isRehearsing = true;

  return () => {
    stopWatching();
    document[STATE] = state;
    realm.isRehearsing = false;
    realm.rehearsedDocument = document;
    return isPure && agent.watchers === null && !hasAnyListener(window) && !hasAnyListener(document);
  };
}
