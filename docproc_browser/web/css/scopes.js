// The style sheets of a document or a shadow root. https://drafts.csswg.org/cssom/#css-style-sheet-collections
import { ATTRIBUTES, CONNECTED, DOCUMENT, NAME, STATE, extrasOf } from "../dom/fields.js";
import { reveal } from "../dom/native-tree.js";
import { hasToken } from "../dom/tokens.js";
import { descendantText, precedes, rootOf } from "../dom/traversal.js";
import { host } from "../host.js";
import { baseUrlOf, resolveUrl } from "../html/urls.js";
import { arrayFrom, create, indexOf, toLowerCase, toSpliced } from "../webidl/intrinsics.js";

/** What the cascade needs of a sheet. Its CSSStyleSheet, if a script asks for one, has this as its STATE. */
export function createSheet(document, owner, url, text) {
  return {
    __proto__: null,
    document,
    owner,
    url,
    text, // null for an external sheet
    media: "", // where it has no owner
    isDisabled: false,
    numbers: null, // see renderer/services/sheets.py
    renumber: null, // gives the numbers once a script has changed the rules
    object: null,
  };
}

/** The sheet of a link or style element, or null. */
export function sheetOf(owner) {
  const { type, rel = "", href, disabled } = owner[ATTRIBUTES];
  const document = owner[DOCUMENT];
  if (!owner[CONNECTED] || (type && toLowerCase(type) !== "text/css")) return null;
  const extras = extrasOf(owner);
  if (owner[NAME] === "style") return (extras.sheet ??= createSheet(document, owner, null, descendantText(owner)));
  if (!href || disabled !== undefined || !hasToken(toLowerCase(rel), "stylesheet")) return null;
  if (extras.sheet === undefined) {
    const url = resolveUrl(href, document);
    extras.sheet = url === null ? null : createSheet(document, owner, url, null);
  }
  return extras.sheet;
}

// Each instance of a component has its own copy of the same sheet.
const numbersByUrl = create(null);
const numbersByText = create(null);

function numbersOf(sheet) {
  const { owner } = sheet;
  const media = owner === null ? sheet.media : owner[ATTRIBUTES].media;
  if (sheet.isDisabled || (media && !host("sheets.media_matches", media))) return "";
  if (owner?.[ATTRIBUTES].rel && hasToken(toLowerCase(owner[ATTRIBUTES].rel), "alternate")) return "";
  if (sheet.renumber !== null) return (sheet.numbers ??= sheet.renumber());
  if (sheet.text === null) return (sheet.numbers ??= numbersByUrl[sheet.url] ??= host("sheets.add_url", sheet.url));
  return (sheet.numbers ??= numbersByText[sheet.text] ??=
    host("sheets.add_text", sheet.text, baseUrlOf(sheet.document)));
}

function recordOf(root) {
  return (extrasOf(root).styleScope ??= {
    __proto__: null,
    root,
    owners: [], // in tree order
    adopted: [],
    version: -1,
    numbers: null,
    candidates: null, // css/cascade.js keeps here what it has been told about these sheets
  });
}

function placeOwners(changed) {
  for (let i = 0; i < changed.length; i++) {
    const extras = extrasOf(changed[i]);
    const scope = extras.ownerScope;
    if (scope) scope.owners = toSpliced(scope.owners, indexOf(scope.owners, changed[i]), 1);
    extras.ownerScope = null;
  }
  for (let i = 0; i < changed.length; i++) {
    const owner = changed[i];
    if (!owner[CONNECTED]) continue;
    const scope = (extrasOf(owner).ownerScope = recordOf(rootOf(owner)));
    let index = scope.owners.length;
    while (index > 0 && precedes(owner, scope.owners[index - 1])) index--;
    scope.owners = toSpliced(scope.owners, index, 0, owner);
  }
}

/** A root's record, with its owners up to date. */
export function scopeOf(root) {
  const state = root[DOCUMENT][STATE];
  reveal(root[DOCUMENT], "style");
  if (state.changedOwners) {
    const changed = arrayFrom(state.changedOwners);
    state.changedOwners = null;
    placeOwners(changed);
  }
  return recordOf(root);
}

/** The same, with its sheets read. */
export function activeScopeOf(root) {
  const scope = scopeOf(root);
  const version = root[DOCUMENT][STATE].styleVersion ?? 0;
  if (scope.version === version) return scope;
  let numbers = "";
  for (let i = 0; i < scope.owners.length; i++) {
    const sheet = sheetOf(scope.owners[i]);
    if (sheet !== null) numbers += numbersOf(sheet);
  }
  for (let i = 0; i < scope.adopted.length; i++) numbers += numbersOf(scope.adopted[i][STATE]);
  if (numbers !== scope.numbers) scope.candidates = create(null);
  scope.numbers = numbers;
  scope.version = version;
  return scope;
}
