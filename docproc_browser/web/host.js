// The way out of the realm, and the state that it shares. None of these may be reachable from a page's objects.
import { apply, create, join, window } from "./webidl/intrinsics.js";

/** host("module.function", ...arguments) calls a service in renderer/services/. */
export const host = window.$host;

/** enter(run, a, b, c, runsMicrotasks) is run(a, b, c), or undefined where the renderer stops it for its limits. */
export const enter = window.$enter;

/** One for the whole document, its frames and workers. */
export const loop = window.$loop ?? {
  __proto__: null,
  now: 0, // virtual milliseconds since the start
  horizon: 0, // tasks that are due later never run
  tasks: { __proto__: null },
  taskCount: 0,
  taskOrder: 0,
  depth: 0, // of nested calls into the page's code
  incumbent: null, // the realm that last entered the page's code
  cause: "", // the simulated action that led to the running task
  random: 0,
};

/** One for each origin: its realms can reach each other's nodes. */
export const agent = window.$agent ?? {
  __proto__: null,
  version: 0, // changes with any node, attribute or text
  treeVersion: 0, // changes with any child list
  namingVersion: 0, // changes with the attributes that decide a form's controls and their names
  capturedTypes: { __proto__: null }, // of events that something has listened for on their way down
  watchers: null, // see dom/mutation.js
  shadows: null, // dom/shadow/flat-tree.js, once there is a shadow root
};

export const realm = {
  __proto__: null,
  window,
  document: null,
  origin: "null",
  settings: null,
  navigable: null, // see html/frames/navigable.js
  // The navigables of the document's frame elements and pop-ups. A setter on Array.prototype must not see them.
  frames: Object.setPrototypeOf([], null),
  closed: false,
  loadBlockers: 0,
  preprocessing: false,
  isRehearsing: false, // see rehearsal.js
  rehearsedDocument: null,
  isExposed: null, // limits the lazy globals of a worker
  workerUrl: null,
  load,
};

delete window.$host;
delete window.$enter;
delete window.$loop;
delete window.$agent;

const loadedModules = create(null);

/** The exports of a file that is not part of the core, by its path below web/. */
export function load(path) {
  return (loadedModules[path] ??= host("platform.load", path));
}

export function isLoaded(path) {
  return path in loadedModules;
}

const LONGEST_REMEMBERED = 400;
const MOST_REMEMBERED = 10000;
let answers = create(null);
let answerCount = 0;

export const keyOf = (question) => join(question, "\0");

/** As host(), for a service whose answer depends on its arguments alone and is never changed: it is asked once. */
export function ask() {
  const key = keyOf(arguments);
  const known = key.length > LONGEST_REMEMBERED ? undefined : answers[key];
  return known !== undefined ? known : remember(key, apply(host, undefined, arguments));
}

export function forgetAnswers() {
  answers = create(null);
  answerCount = 0;
}

export function remember(key, answer) {
  if (key.length > LONGEST_REMEMBERED) return answer;
  if (++answerCount % MOST_REMEMBERED === 0) answers = create(null);
  return (answers[key] = answer);
}
