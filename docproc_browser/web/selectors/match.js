// Compiles what renderer/css/selectors.py parses into closures. https://drafts.csswg.org/selectors-4/#match-against-element
import {
  ATTRIBUTES,
  DOCUMENT,
  ELEMENT_NODE,
  HOST,
  HTML_NS,
  NAME,
  NAMESPACE,
  PARENT,
  PREVIOUS,
  STATE,
  TYPE,
} from "../dom/fields.js";
import { hasToken } from "../dom/tokens.js";
import { elementFrom } from "../dom/traversal.js";
import { load } from "../host.js";
import { includes, slice, toLowerCase } from "../webidl/intrinsics.js";

// A test is (element, scope) => boolean. The scope is the node that the search started from, or a rule's shadow root.

const OPERATORS = {
  __proto__: null,
  "=": (value, wanted) => value === wanted,
  "~=": (value, wanted) => wanted !== "" && !includes(wanted, " ") && hasToken(value, wanted),
  "|=": (value, wanted) => value === wanted || slice(value, 0, wanted.length + 1) === `${wanted}-`,
  "^=": (value, wanted) => wanted !== "" && slice(value, 0, wanted.length) === wanted,
  "$=": (value, wanted) => wanted !== "" && slice(value, -wanted.length) === wanted,
  "*=": (value, wanted) => wanted !== "" && includes(value, wanted),
};

function attributeTest(name, operator, wanted, ignoresCase) {
  const lowerName = toLowerCase(name);
  const compare = OPERATORS[operator];
  if (ignoresCase) wanted = toLowerCase(wanted);
  return (element) => {
    const value = element[ATTRIBUTES][name] ?? element[ATTRIBUTES][lowerName];
    return value !== undefined && (compare === undefined || compare(ignoresCase ? toLowerCase(value) : value, wanted));
  };
}

/** Quirks mode compares ids and classes without regard to case. */
function nameTest(attribute, wanted, compare) {
  const lower = toLowerCase(wanted);
  return (element) => {
    const value = element[ATTRIBUTES][attribute];
    return (
      value !== undefined &&
      (element[DOCUMENT][STATE].isQuirks ? compare(toLowerCase(value), lower) : compare(value, wanted))
    );
  };
}

function simpleTest({ 0: kind, 1: name, 2: second, 3: third, 4: fourth }) {
  switch (kind) {
    case "tag":
      if (name === second) return (element) => element[NAME] === name;
      return (element) => element[NAME] === (element[NAMESPACE] === HTML_NS ? second : name);
    case "id":
      return nameTest("id", name, OPERATORS["="]);
    case "class":
      return nameTest("class", name, hasToken);
    case "attribute":
      return attributeTest(name, second, third, fourth);
    case "pseudo":
      return load("selectors/pseudo-classes.js").pseudoClassTest(name, second);
    default:
      return () => false;
  }
}

// Where a parsed selector or compound keeps its test.
const COMPILED = Symbol("compiled");

export function compileCompound(compound) {
  return (compound[COMPILED] ??= joinParts(compound.parts));
}

function joinParts(parts) {
  let test = null;
  for (let i = 0; i < parts.length; i++) {
    const earlier = test;
    const own = simpleTest(parts[i]);
    test = earlier === null ? own : (element, scope) => earlier(element, scope) && own(element, scope);
  }
  return test ?? (() => true);
}

function parentElement(element) {
  const parent = element[PARENT];
  return parent !== null && parent[TYPE] === ELEMENT_NODE ? parent : null;
}

/** The way up to a :host compound leaves the shadow tree. */
const parentOrHost = (element) => parentElement(element) ?? element[PARENT]?.[HOST] ?? null;
const previousElement = (element) => elementFrom(element[PREVIOUS], PREVIOUS);

function combine(own, combinator, left, leftIsHost) {
  const step = combinator === "+" || combinator === "~" ? previousElement : leftIsHost ? parentOrHost : parentElement;
  const goesOn = combinator === " " || combinator === "~";
  return (element, scope) => {
    if (!own(element, scope)) return false;
    for (let other = step(element); other !== null; other = step(other)) {
      if (left(other, scope)) return true;
      if (!goesOn) break;
    }
    return false;
  };
}

/** The test for a selector's subject. It leaves a pseudo-element to the caller. */
export function compileSelector(selector) {
  return (selector[COMPILED] ??= joinCompounds(selector.compounds));
}

function joinCompounds(compounds) {
  let test = (element, scope) => element === scope; // what a relative selector starts from
  for (let i = compounds.length - 1; i >= 0; i--) {
    const own = compileCompound(compounds[i]);
    const leftPart = compounds[i + 1]?.parts[0];
    const leftIsHost = leftPart?.[0] === "pseudo" && slice(leftPart[1], 0, 4) === "host";
    test = compounds[i].combinator === "" ? own : combine(own, compounds[i].combinator, test, leftIsHost);
  }
  return test;
}

export function compileList(selectors) {
  let test = null;
  for (let i = 0; i < selectors.length; i++) {
    if (selectors[i].element !== null) continue;
    const earlier = test;
    const own = compileSelector(selectors[i]);
    test = earlier === null ? own : (element, scope) => earlier(element, scope) || own(element, scope);
  }
  return test ?? (() => false);
}
