// Writes each frame's flat tree as markup that parses back to the same text and links.
import { NAME, STATE } from "../dom/fields.js";
import { childrenPlaceholder, gapPlaceholder, hasNoBuiltChildren, isPristine } from "../dom/native-tree.js";
import { serializeHtml } from "../dom/serialize.js";
import { agent, host, load, realm } from "../host.js";
import { baseUrlOf } from "../html/urls.js";
import { includes, replaceAll, toLowerCase, wordSet } from "../webidl/intrinsics.js";

const FRAME_ELEMENTS = { __proto__: null, iframe: 1, frame: 1, object: 1, embed: 1 };
// Comments and elements in these would come back as text.
const TEXT_ONLY = wordSet("title textarea xmp script style");

function escapeAmpersands(text) {
  return includes(text, "&") ? replaceAll(text, "&", "&amp;") : text;
}

/** Scripts can put an end tag into a script or a style sheet, whose rest would then count as the page's text. */
function escapeRawText(text, name) {
  const lower = includes(text, "<") ? toLowerCase(text) : "";
  const couldEnd = includes(lower, `</${name}`) || (name === "script" && includes(lower, "<script"));
  return couldEnd ? replaceAll(text, "<", name === "script" ? "\\x3c" : "&lt;") : text;
}

export function snapshotDocument(frameIndexOf) {
  const { document, settings } = realm;
  const { url, native, parser } = document[STATE];
  if (parser?.isScriptCreated) load("html/dynamic-markup.js").flushParser(parser);
  const hidden = settings.dropHiddenText ? load("css/hidden-elements.js").findHiddenElements(document) : null;
  const extraAttributes = (element) => {
    const index = element[NAME] in FRAME_ELEMENTS ? frameIndexOf?.(element) : undefined;
    return (
      (index === undefined ? "" : ` data-docproc-frame="${index}"`) +
      (hidden?.has(element) ? ' data-docproc-hidden=""' : "")
    );
  };
  const markup = serializeHtml(document, false, {
    __proto__: null,
    escapeText: (text) =>
      includes(text, "<") ? replaceAll(escapeAmpersands(text), "<", "&lt;") : escapeAmpersands(text),
    escapeAttribute: (value) =>
      includes(value, '"') ? replaceAll(escapeAmpersands(value), '"', "&quot;") : escapeAmpersands(value),
    rawText: escapeRawText,
    comment: (data) => `<!--${includes(data, ">") ? replaceAll(data, ">", "&gt;") : data}-->`,
    // Marks and shadow trees are not changes, but lexbor knows nothing of them.
    isNative: hidden === null && agent.shadows === null ? isPristine : hasNoBuiltChildren,
    native: childrenPlaceholder,
    between: gapPlaceholder,
    extraAttributes: hidden === null && frameIndexOf === null ? null : extraAttributes,
    childrenOf: agent.shadows?.flatChildrenIfOther ?? null,
    textOnly: TEXT_ONLY,
  });
  host("results.frame", url, baseUrlOf(document), markup, native?.id ?? null);
}
