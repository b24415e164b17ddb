// Finds the elements that may respond to a visitor, building as little of the document as it can.
import { ATTRIBUTES, EXTRAS, HOST, LAST, NAME, PARENT, PREVIOUS, SHADOW, STATE } from "../dom/fields.js";
import {
  buildChildren,
  fillAll,
  hasNoBuiltChildren,
  hasUnbuiltChildren,
  nativeIdOf,
  reveal,
} from "../dom/native-tree.js";
import { host, load, realm } from "../host.js";
import { push, window, wordSet } from "../webidl/intrinsics.js";
import { HANDLER_ATTRIBUTES, POINTING, followsFragments, gesturesDelegatedTo, gesturesHeardBy } from "./listeners.js";

const CONTROLS = wordSet("a area button input select textarea");
const UNHEARD = { heard: 0, delegated: 0 };

export function forgetGesture(element, gesture) {
  if (element[EXTRAS] !== null) element[EXTRAS].offeredGestures &= ~gesture;
}

/**
 * `above` has the gestures that the root's ancestors hear, and those that they delegate.
 * Returns the unbuilt elements that a listener may be there for, each with the same.
 */
function walk(visit, root, above, isNew) {
  const unbuilt = [];
  const stack = [root, above];
  for (let size = 2; size > 0;) {
    above = stack[--size];
    const node = stack[--size];
    const own = gesturesHeardBy(node);
    const isControl = node[NAME] in CONTROLS;
    if (node[ATTRIBUTES] !== undefined) {
      if (isNew) load("interaction/links.js").observeLinksOf(node);
      if (isControl || (own | above.delegated) !== 0 || node[NAME] === "body")
        load("interaction/controls.js").offerActions(visit, node, own, above);
    }
    // What is inside a control is only its face.
    const below = isControl ? UNHEARD : own === 0 ? above : including(above, node);
    if (isNew && hasUnbuiltChildren(node)) buildChildren(node, true);
    if (hasNoBuiltChildren(node)) {
      if (below.delegated & POINTING) push(unbuilt, { element: node, above: below });
    } else {
      for (let child = node[LAST]; child !== null; child = child[PREVIOUS]) {
        if (child[ATTRIBUTES] === undefined) continue;
        stack[size++] = child;
        stack[size++] = below;
      }
    }
    if (node[SHADOW] !== undefined) {
      stack[size++] = node[SHADOW];
      stack[size++] = below;
    }
  }
  return unbuilt;
}

function including(above, target) {
  const heard = gesturesHeardBy(target);
  if (heard === 0) return above;
  return { heard: above.heard | heard, delegated: above.delegated | gesturesDelegatedTo(target, heard) };
}

/** With `isNew`, the snapshot does not hold the node, so the links in it are recorded too. */
export function surveyNode(visit, root, isNew) {
  let above = including(UNHEARD, window);
  for (let node = root; (node = node[PARENT] ?? node[HOST]);) above = including(above, node);
  const unbuilt = walk(visit, root, above, isNew);
  if (unbuilt.length === 0) return;
  // A few elements of each kind are built, to try the listener on.
  const { native } = realm.document[STATE];
  let within = "";
  for (let i = 0; i < unbuilt.length; i++) within += `${nativeIdOf(unbuilt[i].element)} `;
  fillAll(native, host("interaction.reveal_samples", native.id, within));
  for (let i = 0; i < unbuilt.length; i++)
    if (!hasNoBuiltChildren(unbuilt[i].element)) walk(visit, unbuilt[i].element, unbuilt[i].above, false);
}

export function surveyDocument(visit, isNew) {
  const { document } = realm;
  const { native } = document[STATE];
  if (native !== null) fillAll(native, host("interaction.reveal_controls", native.id, HANDLER_ATTRIBUTES));
  if (followsFragments()) reveal(document, 'a[href*="#"]');
  surveyNode(visit, document, isNew);
}

const whollyRevealed = { __proto__: null };

/** For when a sample has responded. */
export function surveyAllNamed(visit, name) {
  const { native } = realm.document[STATE];
  if (native === null || name in whollyRevealed) return;
  whollyRevealed[name] = true;
  fillAll(native, host("interaction.reveal_named", native.id, name));
  walk(visit, realm.document, including(UNHEARD, window), false);
}
