// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps
import { ATTRIBUTES, DATA, FIRST, NAME, NEXT, PARENT, TEXT_NODE, TYPE } from "../dom/fields.js";
import { descendantText, elementFrom } from "../dom/traversal.js";
import { includes, join, push, slice, toLowerCase, toUpperCase, wordSet } from "../webidl/intrinsics.js";
import { computedValue, displayOf, isInClosedDetails, isLeftOut, isRendered } from "./computed-values.js";

const WITHOUT_TEXT = wordSet("textarea input img video audio canvas iframe object embed");
const BLOCKS = wordSet("block flex grid list-item table table-caption flow-root -webkit-box");

class TextWriter {
  parts = [];
  breaks = 0; // required before any more text
  hasSpace = false; // a collapsible space waits
  isLineStart = true;
  write(text) {
    if (this.breaks > 0 && this.parts.length > 0) push(this.parts, "\n".repeat(this.breaks));
    else if (this.hasSpace && !this.isLineStart) push(this.parts, " ");
    push(this.parts, text);
    this.breaks = 0;
    this.hasSpace = this.isLineStart = false;
  }
  writeCollapsed(text) {
    text = text.replace(/[ \t\n\r\f]+/g, " ");
    const endsWithSpace = slice(text, -1) === " ";
    if (text[0] === " ") this.hasSpace = true;
    text = slice(text, text[0] === " " ? 1 : 0, endsWithSpace ? -1 : text.length);
    if (text !== "") this.write(text);
    if (endsWithSpace) this.hasSpace = true;
  }
  separate(character) {
    this.hasSpace = false;
    this.write(character);
    this.isLineStart = true;
  }
  requireBreaks(count) {
    this.breaks = Math.max(this.breaks, count);
  }
}

function transformed(text, transform) {
  if (transform === "capitalize") return text.replace(/(?<!\S)\S/g, (letter) => toUpperCase(letter));
  return transform === "uppercase" ? toUpperCase(text) : transform === "lowercase" ? toLowerCase(text) : text;
}

function writeText(writer, node) {
  const parent = node[PARENT];
  if (computedValue(parent, "visibility") !== "visible") {
    if (writer.breaks === 0) writer.write(""); // it takes room, so the spaces around it stay
    return;
  }
  const text = transformed(node[DATA], computedValue(parent, "text-transform"));
  const collapse = computedValue(parent, "white-space-collapse");
  if (collapse === "collapse") writer.writeCollapsed(text);
  else if (text !== "")
    writer.write(
      collapse === "preserve-breaks" ? text.replace(/[ \t]*(\n)[ \t]*|[ \t]+/g, (_, line) => line ?? " ") : text,
    );
}

function breakAround(writer, element) {
  if (element[NAME] === "p") writer.requireBreaks(2);
  else if (displayOf(element) in BLOCKS) writer.requireBreaks(1);
}

function leave(writer, element) {
  const display = computedValue(element, "display");
  if (element[NAME] === "br") writer.separate("\n");
  else if (display === "table-cell" && elementFrom(element[NEXT], NEXT) !== null) writer.separate("\t");
  else if (display === "table-row") writer.requireBreaks(1);
  else if (!includes(display, "table-") || display === "table-caption") breakAround(writer, element);
}

export function renderedText(root) {
  if (!isRendered(root)) return descendantText(root);
  const writer = new TextWriter();
  let node = root[NAME] in WITHOUT_TEXT ? null : root[FIRST];
  while (node !== null) {
    let next = null;
    if (node[TYPE] === TEXT_NODE) {
      if (!isInClosedDetails(node)) writeText(writer, node);
    } else if (node[ATTRIBUTES] !== undefined && !isLeftOut(node) && !isInClosedDetails(node)) {
      breakAround(writer, node);
      if (node[NAME] in WITHOUT_TEXT) writer.write("");
      else next = node[FIRST];
      if (next === null) leave(writer, node);
    }
    while (next === null && node !== root) {
      next = node[NEXT];
      if (next === null && (node = node[PARENT]) !== root) leave(writer, node);
    }
    node = next;
  }
  return join(writer.parts, "");
}
