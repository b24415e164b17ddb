// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
import { extrasOf } from "../../dom/fields.js";
import { wordSet } from "../../webidl/intrinsics.js";

const SELECTABLE = wordSet("text search url tel password textarea");

/** Setting a value puts the caret at its end. */
function selectionOf(control) {
  if (!(control.type in SELECTABLE)) return { start: null, end: null, direction: null };
  const { selection, value } = extrasOf(control);
  const caret = value === undefined ? 0 : control.value.length;
  return selection ?? { start: caret, end: caret, direction: "forward" };
}

function setSelection(control, start, end, direction) {
  if (!(control.type in SELECTABLE)) throw new DOMException("The input's type has no selection", "InvalidStateError");
  end = Math.min(end >>> 0, control.value.length);
  direction = direction === "backward" ? direction : "forward";
  extrasOf(control).selection = { start: Math.min(start >>> 0, end), end, direction };
}

/** @partial HTMLInputElement HTMLTextAreaElement */
export class TextSelection {
  get selectionStart() {
    return selectionOf(this).start;
  }
  set selectionStart(start) {
    setSelection(this, start, Math.max(start, selectionOf(this).end), selectionOf(this).direction);
  }
  get selectionEnd() {
    return selectionOf(this).end;
  }
  set selectionEnd(end) {
    setSelection(this, selectionOf(this).start, end, selectionOf(this).direction);
  }
  get selectionDirection() {
    return selectionOf(this).direction;
  }
  set selectionDirection(direction) {
    setSelection(this, selectionOf(this).start, selectionOf(this).end, direction);
  }
  select() {
    if (this.type in SELECTABLE) setSelection(this, 0, this.value.length);
  }
  setSelectionRange(start, end, direction) {
    setSelection(this, start, end, direction);
  }
  setRangeText(replacement, start = selectionOf(this).start, end = selectionOf(this).end, mode = "preserve") {
    if (start > end) throw new DOMException("The start is after the end", "IndexSizeError");
    const old = selectionOf(this);
    const newEnd = start + `${replacement}`.length;
    const moved = (offset, inside) => (offset > end ? offset + newEnd - end : offset > start ? inside : offset);
    this.value = this.value.slice(0, start) + replacement + this.value.slice(end);
    if (mode === "preserve") setSelection(this, moved(old.start, start), moved(old.end, newEnd));
    else setSelection(this, mode === "end" ? newEnd : start, mode === "start" ? start : newEnd);
  }
}
