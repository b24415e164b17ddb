// Boxes without a layout. Stated sizes are honoured; the rest grows and shrinks with content and font as a real one would.
import { styleParentOf, styleRecordOf } from "../css/cascade.js";
import { computedValue, fontSizeOf, isOutOfFlow, laysOutItems, pixelsOf } from "../css/computed-values.js";
import { ATTRIBUTES, NAME, PREVIOUS, extrasOf } from "../dom/fields.js";
import { elementFrom } from "../dom/traversal.js";
import { agent, host } from "../host.js";
import { includes, slice } from "../webidl/intrinsics.js";
import { REPLACED, measureContent } from "./content-size.js";
import { CHARACTER_WIDTH, LINE_HEIGHT, VIEWPORT_HEIGHT, VIEWPORT_WIDTH } from "./viewport.js";

const { ceil, max, min } = Math;
const ROW = 18;
const SHORT_LINE = 20; // lines of this many characters are taken not to wrap
const NATURAL_SIZES = { __proto__: null, img: [16, 16], input: [153, 21], select: [100, 19], textarea: [168, 36] };
const DEFAULT_OBJECT_SIZE = [300, 150];

/** A length in pixels, or null for a keyword. Percentages are of the container's width, or of `whole(element)`. */
export function lengthOf(element, name, whole = availableWidth) {
  const value = computedValue(element, name);
  if (value === "0px") return 0;
  if (value === "auto" || value === "none") return null;
  const pixels = pixelsOf(value);
  if (pixels === pixels) return pixels;
  return includes(value, "%") ? host("style.to_pixels", value, fontSizeOf(element), whole(element)) : null;
}

export function borderWidth(element, side) {
  const style = computedValue(element, `border-${side}-style`);
  return style === "none" || style === "hidden" ? 0 : pixelsOf(computedValue(element, `border-${side}-width`)) || 0;
}

const edgeOf = (element, side) => (lengthOf(element, `padding-${side}`) ?? 0) + borderWidth(element, side);

/** Padding and borders along the axis of "width" or "height". */
function edgesOf(element, axis) {
  const record = styleRecordOf(element);
  return axis === "width"
    ? (record.horizontalEdges ??= edgeOf(element, "left") + edgeOf(element, "right"))
    : (record.verticalEdges ??= edgeOf(element, "top") + edgeOf(element, "bottom"));
}

export function isInline(element) {
  if (computedValue(element, "display") !== "inline" || element[NAME] in REPLACED) return false;
  return !isOutOfFlow(element) && !laysOutItems(styleParentOf(element));
}

/** The nearest width that an ancestor states. Margins and padding on the way are left out, to keep this cheap. */
function availableWidth(element) {
  let share = 1;
  for (let node = styleParentOf(element); node !== null; node = styleParentOf(node)) {
    const value = computedValue(node, "width");
    if (pixelsOf(value) > 0) return share * pixelsOf(value);
    if (slice(value, -1) === "%") share *= slice(value, 0, -1) / 100 || 1;
  }
  return share * VIEWPORT_WIDTH;
}

function availableHeight(element) {
  for (let node = styleParentOf(element); node !== null; node = styleParentOf(node)) {
    const pixels = pixelsOf(computedValue(node, "height"));
    if (pixels > 0) return pixels;
  }
  return VIEWPORT_HEIGHT;
}

function contentOf(element) {
  return (styleRecordOf(element).content ??= measureContent(element));
}

function textWidthOf(element) {
  const { characters } = contentOf(element);
  return characters === 0 ? 0 : characters * CHARACTER_WIDTH * fontSizeOf(element);
}

/** The size of the border box, where the element's style or attributes give one. */
function statedSize(element, axis, whole) {
  const length = isInline(element) ? null : lengthOf(element, axis, whole);
  if (length !== null)
    return computedValue(element, "box-sizing") === "border-box" ? length : length + edgesOf(element, axis);
  if (!(element[NAME] in REPLACED)) return null;
  const written = element[ATTRIBUTES][axis] ?? "";
  const stated = Number.parseFloat(written) * (includes(written, "%") ? whole(element) / 100 : 1);
  return stated >= 0 ? stated : (NATURAL_SIZES[element[NAME]] ?? DEFAULT_OBJECT_SIZE)[axis === "width" ? 0 : 1];
}

function isInRow(element) {
  const parent = styleParentOf(element);
  if (parent === null || !includes(computedValue(parent, "display"), "flex")) return false;
  return computedValue(parent, "flex-direction")[0] === "r";
}

function sharesItsLine(element) {
  const display = computedValue(element, "display");
  return includes(display, "inline") || display === "table-cell" || isOutOfFlow(element) || isInRow(element);
}

function automaticWidth(element) {
  const available = availableWidth(element);
  if (!sharesItsLine(element)) return available;
  const isItem = isInRow(element) && !isOutOfFlow(element);
  if (isItem && computedValue(element, "flex-grow") !== "0") return available;
  const basis = isItem ? lengthOf(element, "flex-basis") : null;
  if (basis > 0) return basis;
  const text = textWidthOf(element);
  const { lines, pixels } = contentOf(element);
  // An empty container is mostly about to be filled to whatever width it reports, but an item of a row is an icon.
  if (text === 0) return lines + pixels > 0 || isItem ? ROW : isInline(element) ? 0 : available;
  const width = text / max(1, lines) + edgesOf(element, "width");
  return computedValue(element, "text-wrap-mode") === "nowrap" ? width : min(width, available);
}

export function contentHeight(element) {
  const { characters, lines, pixels } = contentOf(element);
  if (characters + lines === 0) return pixels;
  const wrapped = characters <= lines * SHORT_LINE ? 1 : ceil(textWidthOf(element) / max(widthOf(element), ROW));
  return pixels + max(lines, wrapped) * LINE_HEIGHT * fontSizeOf(element);
}

function automaticHeight(element) {
  const content = contentHeight(element);
  if (content >= VIEWPORT_HEIGHT) return content;
  // A layout would stretch these, and virtual lists show only as many rows as fit.
  const stretches =
    (content === 0 && (laysOutItems(styleParentOf(element)) || isOutOfFlow(element))) ||
    (computedValue(element, "overflow-y") !== "visible" && computedValue(element, "flex-grow") !== "0");
  return stretches ? availableHeight(element) : content + edgesOf(element, "height");
}

function sizeOf(element, axis, whole, automatic) {
  const size = statedSize(element, axis, whole) ?? automatic(element);
  const largest = lengthOf(element, `max-${axis}`, whole) ?? size;
  return max(min(size, largest), lengthOf(element, `min-${axis}`, whole) ?? 0);
}

/** Of the border box of a rendered element, as are the functions below. */
export function widthOf(element) {
  return (styleRecordOf(element).width ??= sizeOf(element, "width", availableWidth, automaticWidth));
}

export function heightOf(element) {
  return (styleRecordOf(element).height ??= sizeOf(element, "height", availableHeight, automaticHeight));
}

export function innerSize(element, axis) {
  return max(0, (axis === "width" ? widthOf(element) : heightOf(element)) - edgesOf(element, axis));
}

/** What getComputedStyle gives as the width or height. */
export function usedSize(element, axis) {
  const edges = computedValue(element, "box-sizing") === "border-box" ? edgesOf(element, axis) : 0;
  return innerSize(element, axis) + edges;
}

/** How many elements come before this one in its parent. */
function placeOf(element) {
  let place = 0;
  for (let node = element; (node = elementFrom(node[PREVIOUS], PREVIOUS)) !== null; place++) {
    if (extrasOf(node).placeVersion !== agent.treeVersion) continue;
    place += extrasOf(node).place + 1;
    break;
  }
  extrasOf(element).placeVersion = agent.treeVersion;
  return (extrasOf(element).place = place);
}

/**
 * The position in the document. Each earlier sibling counts as one row, so that later elements lie further on, and
 * yet most of a page is in view for scripts that load only what is.
 */
export function positionOf(element) {
  let left = 0;
  let top = 0;
  for (let node = element; node !== null && node[NAME] !== "body"; node = styleParentOf(node)) {
    const position = computedValue(node, "position");
    if (position !== "static" && position !== "sticky") {
      left += lengthOf(node, "left") ?? 0;
      top += lengthOf(node, "top", availableHeight) ?? 0;
    }
    if (position === "fixed") break;
    const place = position === "absolute" ? 0 : placeOf(node);
    if (place === 0) continue;
    if (!sharesItsLine(node)) top += place * ROW;
    else left += place * (node === element ? widthOf(node) : ROW);
  }
  return { __proto__: null, left, top };
}
