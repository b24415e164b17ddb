// Keeps a long live collection up to date change by change. A loop that both reads it and changes the tree would
// otherwise search the whole tree at each turn.
import { indexOf, splice } from "../webidl/intrinsics.js";
import { ATTRIBUTES, PARENT } from "./fields.js";
import { addWatcher } from "./mutation.js";
import { findBuiltElements, findElements, isInclusiveAncestor, precedes } from "./traversal.js";

// Following costs every change a little, so only a few collections are followed, and only while they are read.
const MAX_UNREAD_CHANGES = 100;
const MOST_AT_ONCE = 100; // for a larger change, a new search is quicker
const followed = [null, null, null, null];
let turn = 0;

/**
 * `rule` is { root, test, hint, precedes }: the elements below `root` that pass `test` or, without a hint, those of its
 * children; in tree order, unless it has a `precedes` of its own. `changes.count` grows with each change to them.
 * Returns a follower whose `elements` become null when they must be found again; set its `unread` to 0 on each use.
 */
export function follow(rule, elements, changes) {
  turn = (turn + 1) % followed.length;
  if (followed[turn] !== null) followed[turn].elements = null;
  const members = new Set(elements);
  return (followed[turn] = { __proto__: null, rule, elements, members, changes, lastPlace: 0, unread: 0 });
}

function drop(follower, element) {
  const { elements } = follower;
  const last = elements.length - 1;
  follower.lastPlace = elements[last] === element ? last : indexOf(elements, element);
  splice(elements, follower.lastPlace, 1);
  follower.members.delete(element);
  follower.changes.count++;
}

/** Loops mostly add at the end, or where they changed the list last. */
function placeFor({ elements, rule, lastPlace }, element) {
  const isBefore = rule.precedes ?? precedes;
  const guesses = [elements.length - 1, lastPlace, lastPlace - 1, lastPlace + 1];
  let low = 0;
  let high = elements.length;
  for (let i = 0; low < high; i++) {
    const middle = i < guesses.length ? guesses[i] : (low + high) >> 1;
    if (middle < low || middle >= high) continue;
    if (isBefore(elements[middle], element)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function add(follower, element) {
  if (follower.members.has(element)) return;
  follower.lastPlace = placeFor(follower, element);
  splice(follower.elements, follower.lastPlace, 0, element);
  follower.members.add(element);
  follower.changes.count++;
}

function dropWithin(follower, node) {
  if (node[ATTRIBUTES] === undefined) return;
  const isMember = (element) => follower.members.has(element);
  const below = follower.rule.hint === undefined ? [] : findBuiltElements(node, isMember);
  if (below.length > MOST_AT_ONCE) follower.elements = null;
  if (follower.elements === null) return;
  if (isMember(node)) drop(follower, node);
  for (let i = 0; i < below.length; i++) drop(follower, below[i]);
}

function addWithin(follower, node) {
  if (node[ATTRIBUTES] === undefined) return;
  const { test, hint } = follower.rule;
  const below = hint === undefined ? [] : findElements(node, hint, test);
  if (below.length > MOST_AT_ONCE) follower.elements = null;
  if (follower.elements === null) return;
  if (test(node)) add(follower, node);
  for (let i = 0; i < below.length; i++) add(follower, below[i]);
}

function forEachAffected(parent, update) {
  for (let i = 0; i < followed.length; i++) {
    const follower = followed[i];
    if (follower === null || follower.elements === null) continue;
    const { root, hint } = follower.rule;
    if (++follower.unread > MAX_UNREAD_CHANGES) follower.elements = null;
    else if (hint === undefined ? parent === root : isInclusiveAncestor(root, parent)) update(follower);
  }
}

function testAgain(element) {
  forEachAffected(element[PARENT], (follower) => {
    const wasMember = follower.members.has(element);
    if (follower.rule.test(element) !== wasMember) (wasMember ? drop : add)(follower, element);
  });
}

addWatcher({
  __proto__: null,
  childList: (parent, added, removed) =>
    forEachAffected(parent, (follower) => {
      if (added.length + removed.length > MOST_AT_ONCE) follower.elements = null;
      for (let i = 0; i < removed.length && follower.elements !== null; i++) dropWithin(follower, removed[i]);
      for (let i = 0; i < added.length && follower.elements !== null; i++)
        if (added[i][PARENT] === parent) addWithin(follower, added[i]);
    }),
  attribute: testAgain,
  kind: testAgain,
});
