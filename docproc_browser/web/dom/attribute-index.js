// For a page that searches for one class or attribute value after another, as a table of contents does for its
// headings. Each search would otherwise walk the whole tree.
import { create, exec, push, toLowerCase } from "../webidl/intrinsics.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, EXTRAS, extrasOf } from "./fields.js";
import { addWatcher } from "./mutation.js";
import { splitTokens } from "./tokens.js";
import { findElements, rootOf, sortInTreeOrder } from "./traversal.js";

const KEYED_HINT = /^[\w-]*(?:\[[\w-]+\])*\[(?:(class)~|(?!class=)([a-z-]+))="([^"\\]*)" i\]/;
const SEARCHES_BEFORE_INDEXING = 30;
const MOST_CANDIDATES = 50; // more would cost as much to sort as a walk does

function keysOf(element, name) {
  const value = element[ATTRIBUTES][name];
  if (value === undefined) return [];
  return name === "class" ? splitTokens(toLowerCase(value)) : [toLowerCase(value)];
}

/** An index may still hold an element that has left or changed, so a search tests each. */
function note({ name, buckets }, element) {
  const keys = keysOf(element, name);
  for (let i = 0; i < keys.length; i++) (buckets[keys[i]] ??= new Set()).add(element);
}

function noteWithin(index, node) {
  const below = findElements(node, `[${index.name}]`, (element) => index.name in element[ATTRIBUTES]);
  if (node[ATTRIBUTES] !== undefined) note(index, node);
  for (let i = 0; i < below.length; i++) note(index, below[i]);
}

function indexFor(document, name) {
  const indexes = (extrasOf(document).attributeIndexes ??= create(null));
  const index = (indexes[name] ??= { __proto__: null, name, searches: 0, buckets: null });
  if (++index.searches === SEARCHES_BEFORE_INDEXING) {
    index.buckets = create(null);
    noteWithin(index, document);
  }
  return index.buckets === null ? null : index;
}

/** The document's elements that pass `test`, in tree order, or null where no index helps with this hint. */
export function findByIndex(document, hint, test) {
  const parts = exec(KEYED_HINT, hint);
  const index = parts && indexFor(document, parts[1] ?? parts[2]);
  if (index === null) return null;
  const bucket = index.buckets[toLowerCase(parts[3])];
  if (bucket?.size > MOST_CANDIDATES) return null;
  const found = [];
  bucket?.forEach((element) => {
    if (!element[CONNECTED]) bucket.delete(element);
    else if (rootOf(element) === document && test(element, document)) push(found, element);
  });
  return sortInTreeOrder(found);
}

addWatcher({
  __proto__: null,
  childList(parent, added) {
    const indexes = parent[CONNECTED] ? parent[DOCUMENT][EXTRAS]?.attributeIndexes : undefined;
    for (const name in indexes) {
      for (let i = 0; i < added.length && indexes[name].buckets !== null; i++)
        if (added[i][ATTRIBUTES] !== undefined) noteWithin(indexes[name], added[i]);
    }
  },
  attribute(element, name) {
    const index = element[DOCUMENT][EXTRAS]?.attributeIndexes?.[name];
    if (index?.buckets) note(index, element);
  },
});
