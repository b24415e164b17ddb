// What pages written for Internet Explorer 8 need. The standard members stay, so pages that test for them use them.
// None of this has a tag: it must not exist for the other browser type.
import { Document } from "../dom/document.js";
import { EventTarget } from "../dom/event-target.js";
import { HTMLCollection, LiveElements } from "../dom/html-collection.js";
import { HTMLAllCollection, itemOrNamed } from "../html/all-collection.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { HTMLElement } from "../html/html-element.js";
import { include } from "../webidl/interfaces.js";
import { assign, window } from "../webidl/intrinsics.js";
import { ExplorerCollection, ExplorerDocument } from "./document.js";
import { ExplorerElement, exposeAttributes } from "./element.js";
import { ExplorerEventTarget, watchDocument } from "./events.js";
import { GLOBALS } from "./window.js";

// Importing this file happens once a realm.
include(ExplorerEventTarget, EventTarget);
include(ExplorerDocument, Document);
include(ExplorerElement, HTMLElement);
include(ExplorerCollection, HTMLCollection, HTMLAllCollection);
LiveElements.prototype.call = function (key) {
  return itemOrNamed(this, key);
};
defineEventHandlers(HTMLElement, "readystatechange focusin focusout");
exposeAttributes();
assign(window, GLOBALS);

export function installExplorer(document) {
  watchDocument(document);
}
