// https://drafts.csswg.org/css-variables/#substitute-a-var
import { host } from "../host.js";
import { exec, slice, trim } from "../webidl/intrinsics.js";
import { computedValue } from "./computed-values.js";

// Variables that each use the last one twice would otherwise fill the memory.
const MAX_LENGTH = 100_000;
const REFERENCE = /\b(var|env)\(\s*([^\s,)]+)\s*,?/;

function closingParenthesis(text, start) {
  for (let i = start, depth = 1; i < text.length; i++) {
    if (text[i] === "(") depth++;
    else if (text[i] === ")" && --depth === 0) return i;
  }
  return text.length;
}

/** Null where a variable has neither a value nor a fallback. */
function substitute(element, pseudo, text) {
  let result = "";
  for (let found = exec(REFERENCE, text); found !== null; found = exec(REFERENCE, text)) {
    const { 0: opening, 1: kind, 2: name, index } = found;
    const end = closingParenthesis(text, index + opening.length);
    let value = kind === "env" ? "0px" : slice(name, 0, 2) === "--" ? computedValue(element, name, pseudo) : "";
    if (value === "" && slice(opening, -1) !== ",") return null;
    if (value === "") value = substitute(element, pseudo, trim(slice(text, index + opening.length, end)));
    if (value === null || result.length + value.length > MAX_LENGTH) return null;
    result += slice(text, 0, index) + value;
    text = slice(text, end + 1);
  }
  return result + text;
}

/** The specified value of `longhand`, where the winning declaration is `property: text`. */
export function substituteDeclaration(element, pseudo, longhand, property, text) {
  const value = substitute(element, pseudo, text);
  if (longhand[1] === "-") return value ?? "initial";
  return value === null ? "unset" : host("style.substituted", longhand, property, value);
}
