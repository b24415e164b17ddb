// https://dom.spec.whatwg.org/#interface-shadowroot
import { agent } from "../../host.js";
import { defineEventHandlers } from "../../html/event-handlers.js";
import { defineStateGetters, illegalConstructor } from "../../webidl/interfaces.js";
import { wordSet } from "../../webidl/intrinsics.js";
import { DocumentFragment, createFragment } from "../document-fragment.js";
import { CONNECTED, DOCUMENT, EXTRAS, HOST, HTML_NS, NAME, NAMESPACE, SHADOW, STATE } from "../fields.js";
import { replaceAllChildren } from "../mutation.js";
import { rootOf } from "../traversal.js";
import "./flat-tree.js";

const HOSTS = wordSet("article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span");

/** @global */
export class ShadowRoot extends DocumentFragment {
  constructor() {
    throw illegalConstructor();
  }
  get host() {
    return this[HOST];
  }
  get activeElement() {
    let focused = this[DOCUMENT][STATE].focused ?? null;
    while (focused && rootOf(focused) !== this) focused = rootOf(focused)[HOST];
    return focused ?? null;
  }
}
defineStateGetters(ShadowRoot, "mode clonable delegatesFocus serializable slotAssignment");

export function canHostShadow(element) {
  return element[NAMESPACE] === HTML_NS && (element[NAME] in HOSTS || element[NAME].includes("-"));
}

export function attachShadow(element, { mode, clonable, delegatesFocus, serializable, slotAssignment = "named" }) {
  if (mode !== "open" && mode !== "closed") throw new TypeError("The mode must be 'open' or 'closed'");
  const existing = element[SHADOW];
  if (existing?.[EXTRAS]?.isDeclarative && existing.mode === mode) {
    existing[EXTRAS].isDeclarative = false;
    replaceAllChildren(existing, null);
    return existing;
  }
  if (existing !== undefined || !canHostShadow(element))
    throw new DOMException("This element cannot take a shadow root", "NotSupportedError");
  const root = (element[SHADOW] = createFragment(element[DOCUMENT], ShadowRoot));
  root[HOST] = element;
  root[CONNECTED] = element[CONNECTED];
  root[STATE] = {
    mode,
    clonable: !!clonable,
    delegatesFocus: !!delegatesFocus,
    serializable: !!serializable,
    slotAssignment,
  };
  agent.version++;
  return root;
}
defineEventHandlers(ShadowRoot, "slotchange");
