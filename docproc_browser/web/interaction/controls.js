// Decides what is worth doing to an element, and which elements are look-alikes.
import { ATTRIBUTES, EXTRAS, NAME, PARENT, STATE, extrasOf } from "../dom/fields.js";
import { descendantText, findElementById } from "../dom/traversal.js";
import { load, realm } from "../host.js";
import { resolveUrl, withoutFragment } from "../html/urls.js";
import { exec, includes, slice, split, trim, wordSet } from "../webidl/intrinsics.js";
import { PROSPECTS } from "./agenda.js";
import {
  BITS,
  BITS_BY_ATTRIBUTE,
  GESTURES,
  POINTING,
  followsFragments,
  gesturesKeptOn,
  isRouting,
} from "./listeners.js";
import { surveyAllNamed } from "./survey.js";

const FIELDS = wordSet("button input select textarea");
const NEVER_SHOWN = wordSet("html head title base link meta script style template noscript br option optgroup");
// Other elements are tried under a listener only if an attribute could tell it what they are for.
const TARGETS_BY_NAME = wordSet("a dt h2 h3 h4 img label li span summary td th");
const PRESENTATION = wordSet("class style title lang dir href src alt width height align valign colspan rowspan");
const SCRIPT_URL = /^[\0- ]*javascript:/i;
const SERIALS = /[a-f]{0,8}\d[\da-f]*/g;
const LITERALS = /"[^"]*"|'[^']*'|\d+/g;

const isScriptUrl = (href) => includes(href, ":") && exec(SCRIPT_URL, href) !== null;
const isPlainLink = (href) => href !== "" && href[0] !== "#" && !isScriptUrl(href);
const shapeOf = (code) => slice(code, 0, 200).replace(LITERALS, "");

const classShapes = { __proto__: null };

/** Without the serial numbers and hashes. */
function classShapeOf(node) {
  const classes = node[ATTRIBUTES]?.class ?? "";
  return (classShapes[classes] ??= classes.replace(SERIALS, ""));
}

/** Elements are alike if they differ only in their text and in the values of attributes and of handlers' literals. */
function likenessOf(element, hasHandler) {
  const attributes = element[ATTRIBUTES];
  const parent = element[PARENT];
  // Menus often give each link a class of its own.
  const classes = hasHandler && isPlainLink(attributes.href ?? "") ? "" : classShapeOf(element);
  let likeness = `${element[NAME]}.${classes} ${attributes.type} ${parent[NAME]}.${classShapeOf(parent)}`;
  for (const name in attributes) {
    const isTelling = hasHandler && (name in BITS_BY_ATTRIBUTE || name === "id");
    likeness += isTelling ? ` ${name}=${shapeOf(attributes[name])}` : ` ${name}`;
  }
  return likeness;
}

function describe(element) {
  const { id, name, class: classes } = element[ATTRIBUTES];
  const mark = id ? `#${id}` : name ? `[name=${name}]` : classes ? `.${split(trim(classes), " ")[0]}` : "";
  return slice(element[NAME] + mark, 0, 100);
}

/** `steps(element, collect)` does it. See agenda.js for the rest. */
function createAction(visit, element, verb, steps, detail = "") {
  const state = realm.document[STATE];
  const { url } = state;
  let label;
  const action = {
    __proto__: null,
    element,
    opener: visit.action,
    repeats: false,
    label: () => (label ??= `${detail} ${element[ATTRIBUTES].id} ${slice(descendantText(element), 0, 100)}`),
    describe: () => `${verb} ${describe(element)}`,
    destination: () => "",
    seekLookAlikes() {},
    perform() {
      state.url = url; // other actions may have moved through the history since
      steps(visit.action.element, visit.collect);
    },
  };
  return action;
}

function offerGestures(visit, element, wanted, prospect, code = "", isRouted = false) {
  const gestures = prospect === null ? 0 : claim(element, wanted);
  if (gestures === 0) return;
  const { href } = element[ATTRIBUTES];
  const isHandled = prospect === PROSPECTS.handler;
  const likeness = likenessOf(element, isHandled) + code;
  for (const gesture in BITS) {
    if ((gestures & BITS[gesture]) === 0) continue;
    // Every event costs a router much, and what it has for the other events of a click is kept on the elements.
    const types = isRouted ? gesture : GESTURES[gesture];
    const steps = (target, collect) => load("interaction/gestures.js").performGesture(target, gesture, types, collect);
    const action = createAction(visit, element, gesture, steps);
    action.repeats = (gesture === "click" || gesture === "scroll") && prospect.patience > 2;
    if (href !== undefined && isPlainLink(href)) action.destination = () => resolveUrl(href) ?? "";
    if (!isHandled) action.seekLookAlikes = () => surveyAllNamed(visit, element[NAME]);
    visit.offer(`${gesture} ${prospect.patience} ${likeness}`, prospect, action);
  }
}

/** What to hope for from an element that has no listener itself, but is below one. Null for nothing. */
function prospectOfTarget(element) {
  const attributes = element[ATTRIBUTES];
  const { href } = attributes;
  let isBare = true;
  for (const name in attributes) {
    if (!(name in PRESENTATION) && (href === undefined || includes(name, "data-"))) return PROSPECTS.likelyTarget;
    isBare = false;
  }
  if (href !== undefined && href !== "" && href !== "#") return PROSPECTS.plainLink;
  if (element[NAME] === "a" || element[NAME] in FIELDS) return PROSPECTS.likelyTarget;
  return !isBare || element[NAME] in TARGETS_BY_NAME ? PROSPECTS.possibleTarget : null;
}

/** Takes those of the gestures that have not been offered for this element yet. */
function claim(element, gestures) {
  const fresh = gestures & ~element[EXTRAS]?.offeredGestures;
  if (fresh !== 0) extrasOf(element).offeredGestures |= fresh;
  return fresh;
}

function offerFormActions(visit, field, heard) {
  const { uses, gestures } = load("interaction/forms.js").usesOf(field, heard);
  if (uses.length === 0 || claim(field, gestures) === 0) return;
  // Each list is a kind of its own, so that a long one does not crowd out the others.
  const name = `use ${likenessOf(field, true)} ${field[NAME] === "select" ? field[ATTRIBUTES].name : ""}`;
  for (let i = 0; i < uses.length; i++) {
    const { verb, steps, detail } = uses[i];
    visit.offer(name, PROSPECTS.handler, createAction(visit, field, verb, steps, detail));
  }
}

const fragmentProspects = { __proto__: null };

/** For a link within a document that listens for those: a route, or a jump to an element. Null for other links. */
function prospectOfFragment(anchor, href) {
  const { document } = realm;
  const { 0: address, 1: fragment } = split(href, "#");
  if (address !== "" && resolveUrl(address) !== withoutFragment(document[STATE].url)) return null;
  const likeness = `${likenessOf(anchor, false)} ${exec(/^\W?/, fragment)[0]}`;
  return (fragmentProspects[likeness] ??=
    findElementById(document, fragment) === null ? PROSPECTS.likelyTarget : PROSPECTS.plainLink);
}

/** `own` are the gestures that the element listens for. See survey.js for `above`. */
export function offerActions(visit, element, own, above) {
  const name = element[NAME];
  const { href, disabled } = element[ATTRIBUTES];
  if (name in NEVER_SHOWN || (disabled !== undefined && name in FIELDS)) return;
  if (isRouting(own)) own = 0;
  if (above.delegated !== 0) own |= gesturesKeptOn(element);
  if (name in FIELDS) offerFormActions(visit, element, own | above.heard);
  if (name === "body" && !isRouting(above.heard)) own |= above.heard; // the document's and the window's

  const code = href !== undefined && isScriptUrl(href) ? shapeOf(href) : "";
  offerGestures(visit, element, (code === "" ? own : own | BITS.click) & ~BITS.change, PROSPECTS.handler, code);
  if (href !== undefined && includes(href, "#") && followsFragments())
    offerGestures(visit, element, BITS.click, prospectOfFragment(element, href));
  const delegated = above.delegated & POINTING;
  const isRouted = delegated === BITS.click && isRouting(above.heard);
  if (delegated !== 0) offerGestures(visit, element, delegated, prospectOfTarget(element), "", isRouted);
}
