// https://drafts.csswg.org/selectors-4/ and https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
import {
  ATTRIBUTES,
  COMMENT_NODE,
  DATA,
  DOCUMENT,
  DOCUMENT_NODE,
  EXTRAS,
  FIRST,
  HOST,
  HTML_NS,
  NAME,
  NAMESPACE,
  NEXT,
  PARENT,
  PREVIOUS,
  STATE,
  TYPE,
} from "../dom/fields.js";
import { elementFrom, findElements, isInclusiveAncestor } from "../dom/traversal.js";
import { agent } from "../host.js";
import { canBeDisabled, isDisabled } from "../html/forms/disabled.js";
import { wordSet } from "../webidl/intrinsics.js";
import { compileList, compileSelector } from "./match.js";

const REQUIRABLE = wordSet("input select textarea");
const TEXT_TYPES = wordSet("text search url tel email password date month week time datetime-local number textarea");

function closest(element, test) {
  for (let node = element; node?.[ATTRIBUTES]; node = node[PARENT]?.[HOST] ?? node[PARENT]) if (test(node)) return node;
  return null;
}

function inherited(element, name) {
  return closest(element, (node) => name in node[ATTRIBUTES])?.[ATTRIBUTES][name].toLowerCase();
}

function isEditable(element) {
  if (element[NAME] !== "input" && element[NAME] !== "textarea") return element.isContentEditable === true;
  return element.type in TEXT_TYPES && !("readonly" in element[ATTRIBUTES]) && !isDisabled(element);
}

function isInvalid(element) {
  if (element[NAME] === "form" || element[NAME] === "fieldset")
    return [...element.elements].some((each) => each !== element && each[NAME] !== "fieldset" && isInvalid(each));
  return element.willValidate === true && !element.validity.valid;
}

const hasRange = (element) =>
  element[NAME] === "input" && ("min" in element[ATTRIBUTES] || "max" in element[ATTRIBUTES]);
const isOutOfRange = (element) => element.validity.rangeUnderflow || element.validity.rangeOverflow;
const isToggle = (element) => element[NAME] === "input" && (element.type === "checkbox" || element.type === "radio");
const isLink = (element) => (element[NAME] === "a" || element[NAME] === "area") && "href" in element[ATTRIBUTES];
const isRoot = (element) => element[PARENT]?.[TYPE] === DOCUMENT_NODE;
const focusedIn = (element) => element[DOCUMENT][STATE].focused ?? null;
const isFirst = (element) => elementFrom(element[PREVIOUS], PREVIOUS) === null;
const isLast = (element) => elementFrom(element[NEXT], NEXT) === null;
const sameType = (sibling, element) => sibling[NAME] === element[NAME];
const isFirstOfType = nthTest([0, 1, null], PREVIOUS, sameType);
const isLastOfType = nthTest([0, 1, null], NEXT, sameType);

const STATES = {
  __proto__: null,
  root: isRoot,
  scope: (element, scope) => (scope?.[ATTRIBUTES] ? element === scope : isRoot(element)),
  host: (element, scope) => element === (scope && agent.shadows?.rootOf(scope)[HOST]),
  empty(element) {
    for (let child = element[FIRST]; child !== null; child = child[NEXT])
      if (child[TYPE] !== COMMENT_NODE && child[DATA] !== "") return false;
    return true;
  },
  "first-child": isFirst,
  "last-child": isLast,
  "only-child": (element) => isFirst(element) && isLast(element),
  "first-of-type": isFirstOfType,
  "last-of-type": isLastOfType,
  "only-of-type": (element) => isFirstOfType(element) && isLastOfType(element),
  link: isLink,
  "any-link": isLink,
  "-webkit-any-link": isLink,
  focus: (element) => element === focusedIn(element),
  "focus-visible": (element) => element === focusedIn(element),
  "focus-within": (element) => isInclusiveAncestor(element, focusedIn(element)),
  target: (element) => !!element[ATTRIBUTES].id && element[DOCUMENT][STATE].url.endsWith(`#${element[ATTRIBUTES].id}`),
  checked: (element) => (element[NAME] === "option" ? element.selected : isToggle(element) && element.checked),
  indeterminate: (element) =>
    element[NAME] === "progress" ? !("value" in element[ATTRIBUTES]) : isToggle(element) && element.indeterminate,
  default: (element) =>
    element[NAME] === "option"
      ? "selected" in element[ATTRIBUTES]
      : isToggle(element) && "checked" in element[ATTRIBUTES],
  disabled: isDisabled,
  enabled: (element) => canBeDisabled(element) && !isDisabled(element),
  required: (element) => element[NAME] in REQUIRABLE && "required" in element[ATTRIBUTES],
  optional: (element) => element[NAME] in REQUIRABLE && !("required" in element[ATTRIBUTES]),
  "read-write": isEditable,
  "read-only": (element) => element[NAMESPACE] === HTML_NS && !isEditable(element),
  "placeholder-shown": (element) =>
    element[NAME] in REQUIRABLE && "placeholder" in element[ATTRIBUTES] && element.value === "",
  invalid: isInvalid,
  valid: (element) =>
    (element.willValidate === true || element[NAME] === "form" || element[NAME] === "fieldset") && !isInvalid(element),
  "in-range": (element) => hasRange(element) && !isOutOfRange(element),
  "out-of-range": (element) => hasRange(element) && isOutOfRange(element),
  defined: (element) => !element[EXTRAS]?.isUndefined,
  open: (element) => (element[NAME] === "details" || element[NAME] === "dialog") && "open" in element[ATTRIBUTES],
  modal: (element) => element[EXTRAS]?.isModal === true,
  "popover-open": (element) => element[EXTRAS]?.isPopoverOpen === true,
};

/** Remembers the last position found, so that testing a row of siblings is linear. */
function nthTest({ 0: step, 1: offset, 2: selectors }, direction, isCounted) {
  const filter = selectors && compileList(selectors);
  let last = { version: -1 };
  return (element, scope) => {
    if (filter && !filter(element, scope)) return false;
    const counts = (sibling) => (filter ? filter(sibling, scope) : (isCounted?.(sibling, element) ?? true));
    const known =
      last.version === agent.version && last.element[PARENT] === element[PARENT] && counts(last.element)
        ? last.element
        : null;
    let position = 1;
    if (known !== null && direction === NEXT && known === elementFrom(element[PREVIOUS], PREVIOUS)) {
      position = last.position - 1;
    } else {
      for (let sibling = element; (sibling = elementFrom(sibling[direction], direction)) !== null;) {
        if (sibling === known) {
          position += last.position;
          break;
        }
        if (counts(sibling)) position++;
      }
    }
    last = { version: agent.version, element, position };
    return step === 0 ? position === offset : (position - offset) % step === 0 && (position - offset) / step >= 0;
  };
}

function hasTest(selectors) {
  const searches = selectors.map((selector) => {
    const { compounds } = selector;
    const test = compileSelector(selector);
    if (compounds.length === 1 && compounds[0].combinator === "+")
      return (element) => {
        const next = elementFrom(element[NEXT], NEXT);
        return next !== null && test(next, element);
      };
    const isBeside = "+~".includes(compounds[compounds.length - 1].combinator);
    return (element) => {
      const root = isBeside ? element[PARENT] : element;
      return root !== null && findElements(root, compounds[0].native, (other) => test(other, element), true).length > 0;
    };
  });
  return (element) => searches.some((search) => search(element));
}

const FUNCTIONS = {
  __proto__: null,
  is: compileList,
  where: compileList,
  "-webkit-any": compileList,
  not(selectors) {
    const test = compileList(selectors);
    return (element, scope) => !test(element, scope);
  },
  has: hasTest,
  host(selectors) {
    const test = compileList(selectors);
    return (element, scope) => STATES.host(element, scope) && test(element, scope);
  },
  "host-context"(selectors) {
    const test = compileList(selectors);
    return (element, scope) => STATES.host(element, scope) && closest(element, test) !== null;
  },
  "nth-child": (position) => nthTest(position, PREVIOUS),
  "nth-last-child": (position) => nthTest(position, NEXT),
  "nth-of-type": (position) => nthTest(position, PREVIOUS, sameType),
  "nth-last-of-type": (position) => nthTest(position, NEXT, sameType),
  lang: (range) => (element) =>
    `${inherited(element, "lang")}-`.startsWith(`${range.toLowerCase().replace(/["']/g, "")}-`),
  dir: (direction) => (element) => (inherited(element, "dir") === "rtl" ? "rtl" : "ltr") === direction,
  state: (name) => (element) => element[EXTRAS]?.internals?.states.has(name) === true,
};

/** States that a page without a visitor is never in, such as :hover, match nothing. */
export function pseudoClassTest(name, argument) {
  return (argument === null ? STATES[name] : FUNCTIONS[name](argument)) ?? (() => false);
}
