// Chooses the next action. Actions on look-alikes are of one kind; kinds take turns, and a barren one is given up.
//
// An action has:
//   element      what it acts on; a page that draws the control again gives it another
//   opener       the action that created the element, or null; depth counts these
//   label()      what tells it from its look-alikes
//   repeats      whether doing it again could lead further, as with "next" and "more"
//   describe()   the cause in the record; destination() is a plain link's address, or else empty
//   perform()    fires its events; seekLookAlikes() builds and offers those that were left unbuilt
import { CONNECTED } from "../dom/fields.js";
import { realm } from "../host.js";
import { assign, create, push, setPrototypeOf } from "../webidl/intrinsics.js";

/** `patience` is how many actions in a row may find nothing. A kind of `weight` 4 gets every fourth turn. */
export const PROSPECTS = {
  __proto__: null,
  handler: { patience: 10, weight: 1 },
  likelyTarget: { patience: 10, weight: 2 },
  possibleTarget: { patience: 2, weight: 4 },
  plainLink: { patience: 1, weight: 4 },
  repetition: { patience: 2, weight: 4 },
};

/** An array that no change to Array.prototype can look into. */
export const createList = () => setPrototypeOf([], null);

// After this many actions in a row have found nothing, what actions create gets one try a kind.
const DROUGHT = 25;
let missesInARow = 0;

const kinds = createList();
const kindsByName = create(null);

function kindNamed(name, { patience, weight }) {
  if (kindsByName[name] === undefined) {
    kindsByName[name] = { __proto__: null, name, patience, weight, actions: createList(), taken: 0, misses: 0 };
    push(kinds, kindsByName[name]);
  }
  return kindsByName[name];
}

/** Gives the element to the actions whose own it replaces. Returns whether one of those is still to come. */
function handOver(kind, action) {
  const { actions } = kind;
  for (let i = 0; i < actions.length; i++) {
    if (actions[i].element[CONNECTED] || actions[i].label() !== action.label()) continue;
    actions[i].element = action.element;
    if (i >= kind.taken) return true;
  }
  return false;
}

export function offer(name, prospect, action) {
  const { maxActions, maxActionDepth } = realm.settings;
  const kind = kindNamed(name, prospect);
  if (action.opener !== null && handOver(kind, action)) return;
  action.kind = kind;
  action.depth = (action.opener?.depth ?? 0) + 1;
  if (action.depth <= maxActionDepth && kind.actions.length <= maxActions) push(kind.actions, action);
}

/** Among equals the deepest comes first, while what opened it is still open. Null when nothing is left. */
export function takeNextAction() {
  let best = null;
  let bestTurn = Infinity;
  for (let i = 0; i < kinds.length; i++) {
    const kind = kinds[i];
    if (kind.taken === kind.actions.length || kind.misses >= kind.patience) continue;
    const turn = (kind.taken + 1) * kind.weight;
    const action = kind.actions[kind.taken];
    if (action.opener !== null && kind.misses > 0 && missesInARow >= DROUGHT) continue;
    if (turn < bestTurn || (turn === bestTurn && action.depth > best.depth)) {
      best = action;
      bestTurn = turn;
    }
  }
  if (best !== null) best.kind.taken++;
  return best;
}

export function recordOutcome(action, hasFound) {
  action.kind.misses++;
  missesInARow = hasFound ? 0 : missesInARow + 1;
  if (!hasFound) return;
  for (let each = action; each !== null; each = each.opener) each.kind.misses = 0;
  action.seekLookAlikes();
}

export function offerAgain(action) {
  if (!action.repeats) return;
  const name = action.isRepetition ? action.kind.name : `again ${action.kind.name}`;
  offer(name, PROSPECTS.repetition, assign(create(null), action, { opener: action, isRepetition: true }));
}
