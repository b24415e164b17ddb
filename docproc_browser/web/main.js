// The core of the web platform, and the steps by which the renderer steers a realm.
import { EventTarget } from "./dom/event-target.js";
import { Event } from "./dom/event.js";
import { Node } from "./dom/node.js";
import { CharacterData, Comment, Text } from "./dom/character-data.js";
import { Element } from "./dom/element.js";
import { HTMLElement } from "./html/html-element.js";
import { DocumentFragment } from "./dom/document-fragment.js";
import { Document, HTMLDocument } from "./dom/document.js";
import { keyOf, load, loop, realm, remember } from "./host.js";
import { installClock } from "./html/clock.js";
import { GLOBAL_EVENTS, defineEventHandlers } from "./html/event-handlers.js";
import { loadDocument } from "./html/lifecycle.js";
import { Window, installWindow } from "./html/window.js";
import { snapshotDocument } from "./record/snapshot.js";
import { addPartials, exposeInterface } from "./webidl/interfaces.js";
import { NativeDate, NativeFunction, defineProperty, window } from "./webidl/intrinsics.js";

export function startRealm(finder, origin, settings) {
  realm.origin = origin;
  realm.settings = settings;
  // Its call sites would hand the platform's own functions to the page.
  delete Error.prepareStackTrace;
  // Where the engine's language differs from Chromium's in ways that pages test for.
  delete window.InternalError;
  delete window.SharedArrayBuffer;
  installClock();
  for (const Interface of [
    EventTarget,
    Event,
    Node,
    CharacterData,
    Text,
    Comment,
    Element,
    HTMLElement,
    DocumentFragment,
    Document,
    HTMLDocument,
    Window,
  ]) {
    exposeInterface(Interface);
    defineProperty(window, Interface.name, { value: Interface, writable: true, configurable: true });
  }
  for (const BuiltIn of [Array, BigInt, NativeDate, NativeFunction, Number, String]) addPartials(BuiltIn);
  defineEventHandlers(HTMLElement, GLOBAL_EVENTS);
  defineEventHandlers(Document, `${GLOBAL_EVENTS} readystatechange visibilitychange`);
  installWindow(finder);
  return realm;
}

export function warmUp() {
  load("warm-up.js");
}

/** Takes, while a site's start is made, the answer to what its pages keep asking. */
export function answerAhead(answer, ...question) {
  remember(keyOf(question), answer);
  if (question[0] === "selectors.parse" && answer !== null) load("selectors/match.js").compileList(answer);
}

export function seedRandom(seed) {
  loop.random = seed | 0;
}

export function openTop(origin, time) {
  realm.origin = origin;
  realm.settings.time = time;
  loop.horizon = realm.settings.virtualTime;
  realm.navigable = { __proto__: null, isTop: true, joinsRecord: true, realm, parent: null, name: "", depth: 0 };
  loadDocument(0);
}

export function takeSnapshot() {
  if (realm.frames.length === 0) snapshotDocument(null);
  else load("record/frames.js").snapshotFrames();
  return true;
}

export function runUserScripts(scripts) {
  load("record/user-scripts.js").runUserScripts(scripts);
}

export function startInteraction() {
  load("interaction/start.js").startInteraction();
}

export function preprocessScript(source, name, element) {
  return load("html/preprocessors.js").preprocessScript(source, name, element);
}

export function fillImportMeta(meta, url, name) {
  load("html/module-scripts.js").fillImportMeta(meta, url, name);
}
