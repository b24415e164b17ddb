// Finds the elements that may respond to a visitor, building as little of the document as it can.
import { ATTRIBUTES, EXTRAS, HOST, LAST, NAME, PARENT, PREVIOUS, SHADOW, STATE, UNBUILT } from "../dom/fields.js";
import { buildChildren, fillAll, reveal } from "../dom/native-tree.js";
import { host, load, realm } from "../host.js";
import { push, window, wordSet } from "../webidl/intrinsics.js";
import { HANDLER_ATTRIBUTES, gesturesHeardBy } from "./listeners.js";

const CONTROLS = wordSet("a area button input select textarea");

export function forgetGesture(element, gesture) {
  if (element[EXTRAS] !== null) element[EXTRAS].offeredGestures &= ~gesture;
}

/** Returns the unbuilt elements below a listener, each followed by the gestures that are heard there. */
function walk(visit, root, heardAbove, isNew) {
  const unbuilt = [];
  const stack = [root, heardAbove];
  let controls;
  for (let size = 2; size > 0;) {
    let above = stack[--size];
    const node = stack[--size];
    const own = gesturesHeardBy(node);
    const isControl = node[NAME] in CONTROLS;
    if (node[ATTRIBUTES] !== undefined) {
      if (isNew) load("interaction/links.js").observeLinksOf(node);
      if (isControl || (own | above) !== 0)
        (controls ??= load("interaction/controls.js")).offerActions(visit, node, own, above);
    }
    // What is inside a control is only its face.
    above = isControl ? 0 : above | own;
    if (node[UNBUILT] && isNew) buildChildren(node, true);
    if (node[UNBUILT]) {
      if (above !== 0) push(unbuilt, node, above);
    } else {
      for (let child = node[LAST]; child !== null; child = child[PREVIOUS]) {
        if (child[ATTRIBUTES] === undefined) continue;
        stack[size++] = child;
        stack[size++] = above;
      }
    }
    if (node[SHADOW] !== undefined) {
      stack[size++] = node[SHADOW];
      stack[size++] = above;
    }
  }
  return unbuilt;
}

/** A listener may be there for any element below it, so a few of each kind are built to try it on. */
function survey(visit, root, heardAbove, isNew) {
  const unbuilt = walk(visit, root, heardAbove, isNew);
  if (unbuilt.length === 0) return;
  const { native } = realm.document[STATE];
  let within = "";
  for (let i = 0; i < unbuilt.length; i += 2) within += `${unbuilt[i][UNBUILT]} `;
  fillAll(native, host("interaction.reveal_samples", native.id, within));
  for (let i = 0; i < unbuilt.length; i += 2) if (!unbuilt[i][UNBUILT]) walk(visit, unbuilt[i], unbuilt[i + 1], false);
}

/** With `isNew`, the snapshot does not hold the element, so the links in it are recorded too. */
export function surveyElement(visit, element, isNew) {
  let heard = gesturesHeardBy(window);
  for (let node = element[PARENT]; node; node = node[PARENT] ?? node[HOST]) heard |= gesturesHeardBy(node);
  survey(visit, element, heard, isNew);
}

export function surveyDocument(visit, isNew) {
  const { document } = realm;
  const { native } = document[STATE];
  if (native !== null) fillAll(native, host("interaction.reveal_controls", native.id, HANDLER_ATTRIBUTES));
  if (load("interaction/controls.js").followsFragments()) reveal(document, 'a[href*="#"]');
  survey(visit, document, gesturesHeardBy(window), isNew);
}

const whollyRevealed = { __proto__: null };

/** For when a sample has responded. */
export function surveyAllNamed(visit, name) {
  const { native } = realm.document[STATE];
  if (native === null || name in whollyRevealed) return;
  whollyRevealed[name] = true;
  fillAll(native, host("interaction.reveal_named", native.id, name));
  walk(visit, realm.document, gesturesHeardBy(window), false);
}
