// Records the addresses in an element that an action added or changed.
import { ATTRIBUTES, DOCUMENT, HTML_NS, NAME, NAMESPACE } from "../dom/fields.js";
import { descendantText } from "../dom/traversal.js";
import { host } from "../host.js";
import { baseUrlOf } from "../html/urls.js";
import { observe } from "../record/observe.js";
import { create, exec, includes, stringifyJson, trim } from "../webidl/intrinsics.js";

const NEVER_AN_ADDRESS = /^(?:data-|aria-|on|(?:class|id|type|title|role|for|name|tabindex|width|height|d)$)/;
const isIgnored = create(null);
const reported = create(null);

/** Spares most elements the call into Python. */
export function mayBeAddress(name, value = "") {
  return name === "style" ? includes(value, "(") : !(isIgnored[name] ??= exec(NEVER_AN_ADDRESS, name) !== null);
}

function mayHoldAddress(attributes) {
  for (const name in attributes) if (mayBeAddress(name, attributes[name])) return true;
  return false;
}

export function observeLinksOf(element) {
  const name = element[NAME];
  const attributes = element[ATTRIBUTES];
  const css = name === "style" ? descendantText(element) : "";
  if (css === "" && !mayHoldAddress(attributes)) return;
  const json = stringifyJson(attributes);
  const base = baseUrlOf(element[DOCUMENT]);
  const key = `${base} ${name} ${json} ${css}`;
  if (key in reported) return;
  reported[key] = true;
  const found = host("interaction.addresses", name, json, css, element[NAMESPACE] !== HTML_NS, base);
  for (let i = 0; i < found.length; i++) {
    const { 0: url, 1: kind, 2: method } = found[i];
    const text = kind === "anchor" && (trim(descendantText(element)) || attributes["aria-label"] || attributes.title);
    observe(url, kind, method || "GET", text || "");
  }
}
