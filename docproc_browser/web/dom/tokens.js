// Space-separated tokens. https://infra.spec.whatwg.org/#split-on-ascii-whitespace
import { includes, push, replaceAll, split } from "../webidl/intrinsics.js";

const OTHER_SPACES = "\n\t\r\f";

function withPlainSpaces(text) {
  for (let i = 0; i < 4; i++) if (includes(text, OTHER_SPACES[i])) text = replaceAll(text, OTHER_SPACES[i], " ");
  return text;
}

export function splitTokens(text) {
  const tokens = [];
  const pieces = split(withPlainSpaces(text), " ");
  for (let i = 0; i < pieces.length; i++) if (pieces[i] !== "") push(tokens, pieces[i]);
  return tokens;
}

export function hasToken(text, token) {
  return text === token || (includes(text, token) && includes(` ${withPlainSpaces(text)} `, ` ${token} `));
}
