// Ranges and node iterators follow changes to the tree, but scripts never say when they are done with one.
import { addWatcher } from "./mutation.js";

// Each change costs a step for each of them, so only the most recently used ones keep following.
const MAX_FOLLOWERS = 64;

/** The watcher's methods take a follower before their usual arguments. Returns the function that notes a use. */
export function trackRecent(watcher) {
  const followers = new Set();
  const forAll = { __proto__: null };
  for (const name of Object.keys(watcher))
    forAll[name] = (a, b, c, d, e) => followers.forEach((follower) => watcher[name](follower, a, b, c, d, e));
  return (follower) => {
    if (followers.size === 0) addWatcher(forAll);
    followers.delete(follower);
    followers.add(follower);
    if (followers.size > MAX_FOLLOWERS) followers.delete(followers.values().next().value);
  };
}
