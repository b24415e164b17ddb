// Keeps a long live collection up to date change by change. A loop that both reads it and changes the tree would
// otherwise search the whole tree at each turn.
import { indexOf, push, splice } from "../webidl/intrinsics.js";
import { ATTRIBUTES, PARENT } from "./fields.js";
import { addWatcher } from "./mutation.js";
import { findElements, isInclusiveAncestor, precedes } from "./traversal.js";

// Following costs every change a little, so only two collections are followed, and only while they are read.
const MAX_UNREAD_CHANGES = 100;
const followed = [null, null];
let turn = 0;

/**
 * `rule` is { root, test, hint }: the elements below `root` that pass `test` or, without a hint, those of its children.
 * Returns a follower whose `elements` become null when they must be found again; set its `unread` to 0 on each use.
 */
export function follow(rule, elements) {
  turn = 1 - turn;
  if (followed[turn] !== null) followed[turn].elements = null;
  return (followed[turn] = { __proto__: null, rule, elements, members: new Set(elements), unread: 0 });
}

function matchesIn(node, { test, hint }) {
  if (node[ATTRIBUTES] === undefined) return [];
  const below = hint === undefined ? [] : findElements(node, hint, test);
  return test(node) ? [node, ...below] : below;
}

function drop(follower, matches) {
  if (matches.length === 0) return;
  splice(follower.elements, indexOf(follower.elements, matches[0]), matches.length);
  for (let i = 0; i < matches.length; i++) follower.members.delete(matches[i]);
}

/** Only additions at the end are worth following. */
function add(follower, matches) {
  const { elements } = follower;
  if (matches.length === 0 || elements === null) return;
  if (elements.length > 0 && !precedes(elements[elements.length - 1], matches[0])) follower.elements = null;
  for (let i = 0; i < matches.length; i++) {
    push(elements, matches[i]);
    follower.members.add(matches[i]);
  }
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

addWatcher({
  __proto__: null,
  childList: (parent, added, removed) =>
    forEachAffected(parent, (follower) => {
      for (let i = 0; i < removed.length; i++) drop(follower, matchesIn(removed[i], follower.rule));
      for (let i = 0; i < added.length; i++) add(follower, matchesIn(added[i], follower.rule));
    }),
  attribute: (element) =>
    forEachAffected(element[PARENT], (follower) => {
      const wasMember = follower.members.has(element);
      if (follower.rule.test(element) !== wasMember) (wasMember ? drop : add)(follower, [element]);
    }),
});
