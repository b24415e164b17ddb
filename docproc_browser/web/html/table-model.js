// The rows, cells and sections of tables. https://html.spec.whatwg.org/multipage/tables.html#htmltableelement
import { allocateElement } from "../dom/create-element.js";
import { DOCUMENT, FIRST, HTML_NS, LAST, NAME, NEXT, PARENT, PREVIOUS, STATE, isHtmlElement } from "../dom/fields.js";
import { FollowedElements, followChildren } from "../dom/html-collection.js";
import { insert, remove } from "../dom/mutation.js";
import { childElements, elementFrom, precedes } from "../dom/traversal.js";
import { indexOf } from "../webidl/intrinsics.js";
import { collectionOf } from "./collections.js";

const isNamed =
  (name, otherName = name) =>
  (element) =>
    element[NAME] === name || element[NAME] === otherName;
const childrenNamed = (parent, name, otherName) => childElements(parent, isNamed(name, otherName));

function findRows(table) {
  const parts = [
    ...childrenNamed(table, "thead"),
    ...childrenNamed(table, "tbody", "tr"),
    ...childrenNamed(table, "tfoot"),
  ];
  const rows = [];
  for (let i = 0; i < parts.length; i++) {
    const own = parts[i][NAME] === "tr" ? [parts[i]] : childrenNamed(parts[i], "tr");
    for (let j = 0; j < own.length; j++) rows[rows.length] = own[j];
  }
  return rows;
}

const SECTION_ORDER = { __proto__: null, thead: 0, tbody: 1, tfoot: 2 };
const orderOf = (row) => SECTION_ORDER[row[PARENT][NAME]] ?? SECTION_ORDER.tbody;

function followRows(table) {
  const holdsRows = (parent) => parent === table || (parent[NAME] in SECTION_ORDER && parent[PARENT] === table);
  return new FollowedElements(() => findRows(table), false, {
    __proto__: null,
    root: table,
    hint: "tr",
    test: (element) => element[NAME] === "tr" && holdsRows(element[PARENT]),
    precedes: (a, b) => (orderOf(a) === orderOf(b) ? precedes(a, b) : orderOf(a) < orderOf(b)),
  });
}

const rowCollection = (parent) =>
  collectionOf(parent, "rows", () =>
    parent[NAME] === "table" ? followRows(parent) : followChildren(parent, isNamed("tr")),
  );
const cellCollection = (row) => collectionOf(row, "cells", () => followChildren(row, isNamed("td", "th")));
const rowsOf = (parent) => rowCollection(parent)[STATE].elements();
const cellsOf = (row) => cellCollection(row)[STATE].elements();
const isSection = (node) => ["thead", "tbody", "tfoot"].some((name) => isHtmlElement(node, name));

function addChild(parent, name, next = null) {
  const element = allocateElement(parent[DOCUMENT], name, HTML_NS);
  insert(parent, element, next);
  return element;
}

function requireIndex(index, last) {
  if (index < -1 || index > last) throw new DOMException(`The index ${index} is out of range`, "IndexSizeError");
  return index;
}

/** What a new row or cell goes before. Appending lists nothing, so that filling a table stays linear. */
function itemAfter(index, listItems) {
  if (index === -1) return null;
  const items = listItems();
  return items[requireIndex(index, items.length)] ?? null;
}

function deleteItem(items, index) {
  const item = items.at(requireIndex(index | 0, items.length - 1));
  if (item !== undefined) remove(item);
}

function lastChildNamed(parent, name) {
  let child = parent[LAST];
  while (child !== null && child[NAME] !== name) child = child[PREVIOUS];
  return child;
}

/** Where a row that is added at the end goes. */
function lastRowParent(table) {
  const body = lastChildNamed(table, "tbody");
  const endsWithBody = body !== null && elementFrom(body[NEXT], NEXT) === null && partOf(table, "tfoot") === null;
  if (endsWithBody && lastChildNamed(body, "tr") !== null) return body;
  return rowsOf(table).at(-1)?.[PARENT] ?? body ?? addChild(table, "tbody");
}

const partOf = (table, name) => childrenNamed(table, name)[0] ?? null;

function placeOfPart(table, name) {
  if (name !== "thead") return name === "caption" ? table[FIRST] : null;
  let next = elementFrom(table[FIRST], NEXT);
  while (next?.[NAME] === "caption" || next?.[NAME] === "colgroup") next = elementFrom(next[NEXT], NEXT);
  return next;
}

const createPart = (table, name) => partOf(table, name) ?? addChild(table, name, placeOfPart(table, name));

function setPart(table, name, element) {
  if (element !== null && !isHtmlElement(element, name))
    throw new DOMException(`The element is not a ${name}`, "HierarchyRequestError");
  const old = partOf(table, name);
  if (old !== null) remove(old);
  if (element !== null) table.insertBefore(element, placeOfPart(table, name));
}

/** @partial HTMLTableElement */
export class TableParts {
  get caption() {
    return partOf(this, "caption");
  }
  set caption(element) {
    setPart(this, "caption", element);
  }
  get tHead() {
    return partOf(this, "thead");
  }
  set tHead(element) {
    setPart(this, "thead", element);
  }
  get tFoot() {
    return partOf(this, "tfoot");
  }
  set tFoot(element) {
    setPart(this, "tfoot", element);
  }
  get tBodies() {
    return collectionOf(this, "bodies", () => followChildren(this, isNamed("tbody")));
  }
  createCaption() {
    return createPart(this, "caption");
  }
  createTHead() {
    return createPart(this, "thead");
  }
  createTFoot() {
    return createPart(this, "tfoot");
  }
  createTBody() {
    return addChild(this, "tbody", lastChildNamed(this, "tbody")?.[NEXT]);
  }
  deleteCaption() {
    setPart(this, "caption", null);
  }
  deleteTHead() {
    setPart(this, "thead", null);
  }
  deleteTFoot() {
    setPart(this, "tfoot", null);
  }
}

/** @partial HTMLTableElement HTMLTableSectionElement */
export class TableRows {
  get rows() {
    return rowCollection(this);
  }
  insertRow(index = -1) {
    const next = itemAfter(index | 0, () => rowsOf(this));
    return addChild(next?.[PARENT] ?? (this[NAME] === "table" ? lastRowParent(this) : this), "tr", next);
  }
  deleteRow(index) {
    deleteItem(rowsOf(this), index);
  }
}

/** @partial HTMLTableRowElement */
export class RowCells {
  get rowIndex() {
    const table = isSection(this[PARENT]) ? this[PARENT][PARENT] : this[PARENT];
    return isHtmlElement(table, "table") ? indexOf(rowsOf(table), this) : -1;
  }
  get sectionRowIndex() {
    const parent = this[PARENT];
    return isSection(parent) || isHtmlElement(parent, "table") ? indexOf(rowsOf(parent), this) : -1;
  }
  get cells() {
    return cellCollection(this);
  }
  insertCell(index = -1) {
    return addChild(
      this,
      "td",
      itemAfter(index | 0, () => cellsOf(this)),
    );
  }
  deleteCell(index) {
    deleteItem(cellsOf(this), index);
  }
}

/** @partial HTMLTableCellElement */
export class CellPosition {
  get cellIndex() {
    return isHtmlElement(this[PARENT], "tr") ? indexOf(cellsOf(this[PARENT]), this) : -1;
  }
}
