// Simulates a visitor, one action a task, until nothing promising is left or the budget is spent.
import { CONNECTED } from "../dom/fields.js";
import { host, loop, realm } from "../host.js";
import { queueTask, runNextTask } from "../html/event-loop.js";
import { push } from "../webidl/intrinsics.js";
import { createList, offer, offerAgain, recordOutcome, takeNextAction } from "./agenda.js";

// How long an action's timers and requests may go on.
const SETTLING_TIME = 6000;
const MAX_SETTLING_TASKS = 100;
// Later tasks take long, as on a slow machine, so that an animation ends after a few steps.
const PROMPT_TASKS = 2;
const SLOW_TASK_TIME = 200;
// Heavy actions count as several, so that a count ends the work before the clock does.
const TASKS_PER_ACTION = 25;
const CHANGES_PER_ACTION = 100;

/** What every frame's interaction/frame.js shares. It crosses origins, so no page's object may refer to it. */
const visit = { __proto__: null, offer, collect, action: null, changes: 0 };
let spent = 0;

/** Has every frame of the record report the links and controls that are new in it. */
function collect() {
  const realms = createList();
  push(realms, realm);
  for (let i = 0; i < realms.length; i++) {
    realms[i].load("interaction/frame.js").collect(visit);
    const { frames } = realms[i];
    for (let j = 0; j < frames.length; j++)
      if (frames[j].joinsRecord && frames[j].realm?.document) push(realms, frames[j].realm);
  }
}

/** A carousel or a clock would otherwise run through every action, and its doings would be put down to them. */
function cancelWaitingTasks() {
  for (let i = 0; i < loop.taskCount; i++) loop.tasks[i].callback = null;
  loop.taskCount = 0;
}

function attempt(steps) {
  try {
    return steps();
  } catch {
    return true; // errors that our own actions provoke say nothing of the page
  } finally {
    host("platform.microtasks");
    collect();
  }
}

function perform(action) {
  const { changes } = visit;
  visit.action = action;
  loop.cause = action.describe();
  loop.horizon = loop.now + SETTLING_TIME;
  attempt(action.perform);
  let tasks = 0;
  while (loop.taskCount > 0 && tasks < MAX_SETTLING_TASKS && attempt(runNextTask)) {
    if (++tasks < PROMPT_TASKS) continue;
    loop.now += SLOW_TASK_TIME;
    loop.horizon += SLOW_TASK_TIME;
  }
  cancelWaitingTasks();
  spent += 1 + tasks / TASKS_PER_ACTION + (visit.changes - changes) / CHANGES_PER_ACTION;
}

/** A menu may have closed since its items were found. Opening it again gives the action its new element. */
function bringBack(action) {
  const { opener } = action;
  if (action.element[CONNECTED] || opener === null || opener.hasFailedToReopen) return;
  bringBack(opener);
  perform(opener);
  opener.hasFailedToReopen = !action.element[CONNECTED];
}

function step() {
  const action = takeNextAction();
  if (action === null) return;
  const { maxActions } = realm.settings;
  if (spent >= maxActions) {
    host("results.limit", `the page has more to try than ${maxActions} simulated actions`);
    return;
  }
  bringBack(action);
  const { element } = action;
  const { changes } = visit;
  const known = host("interaction.count_observations");
  perform(action);
  const hasFound = host("interaction.has_found", known, action.destination());
  recordOutcome(action, hasFound);
  if (element[CONNECTED] && (hasFound || visit.changes > changes)) offerAgain(action);
  loop.horizon = loop.now;
  queueTask(step);
}

export function startInteraction() {
  cancelWaitingTasks();
  collect();
  cancelWaitingTasks(); // building elements can queue their loading
  loop.horizon = loop.now;
  queueTask(step);
}
