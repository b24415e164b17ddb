// https://html.spec.whatwg.org/multipage/scripting.html#the-template-element
import { createFragment } from "../../dom/document-fragment.js";
import { createDocument } from "../../dom/document.js";
import {
  ATTRIBUTES,
  CONTENT,
  DOCUMENT,
  EXTRAS,
  NAME,
  ON_CLONE,
  ON_CONNECT,
  PARENT,
  SHADOW,
  STATE,
  extrasOf,
} from "../../dom/fields.js";
import { insert, remove } from "../../dom/mutation.js";
import { findBuiltElements } from "../../dom/traversal.js";
import { load } from "../../host.js";
import { HTMLElement } from "../html-element.js";
import { reflect } from "../reflection.js";

/** The document without a window that holds a document's templates' contents. */
function inertDocumentOf(document) {
  const state = document[STATE];
  if (state.inertDocument === undefined) {
    state.inertDocument = createDocument(state.contentType);
    state.inertDocument[STATE].inertDocument = state.inertDocument;
  }
  return state.inertDocument;
}

function declaresShadow(element) {
  return element[NAME] === "template" && /^(open|closed)$/i.test(element[ATTRIBUTES].shadowrootmode);
}

function attachDeclaredShadow(template) {
  const parent = template[PARENT];
  const { canHostShadow, attachShadow } = load("dom/shadow/shadow-root.js");
  if (parent === null || !canHostShadow(parent) || parent[SHADOW] !== undefined) return;
  const attributes = template[ATTRIBUTES];
  const root = attachShadow(parent, {
    mode: attributes.shadowrootmode.toLowerCase(),
    clonable: "shadowrootclonable" in attributes,
    delegatesFocus: "shadowrootdelegatesfocus" in attributes,
    serializable: "shadowrootserializable" in attributes,
  });
  extrasOf(root).isDeclarative = true;
  remove(template);
  attachDeclaredShadows(template[CONTENT]);
  insert(root, template[CONTENT], null);
}

export function attachDeclaredShadows(root) {
  for (const template of findBuiltElements(root, declaresShadow)) attachDeclaredShadow(template);
}

/** @element template */
export class HTMLTemplateElement extends HTMLElement {
  get [CONTENT]() {
    return (extrasOf(this).content ??= createFragment(inertDocumentOf(this[DOCUMENT])));
  }
  get content() {
    return this[CONTENT];
  }
  [ON_CLONE](copy, deep) {
    if (deep) load("dom/clone.js").cloneChildren(this[CONTENT], copy[CONTENT]);
  }
  [ON_CONNECT]() {
    if (this[EXTRAS]?.isParserInserted && declaresShadow(this)) attachDeclaredShadow(this);
  }
}
reflect(HTMLTemplateElement, {
  strings: "shadowRootMode",
  booleans: "shadowRootClonable shadowRootDelegatesFocus shadowRootSerializable",
});
