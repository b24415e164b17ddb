// In <table><form><tr>, or <td><form></td>, the form element ends before its controls, but the parser still gives them
// to it. https://html.spec.whatwg.org/multipage/parsing.html#form-element-pointer
// The native parse does not keep that, so it is worked out from how many controls each form has in the markup.
import { NAME, PARENT, STATE } from "../../dom/fields.js";
import { findElements, isInclusiveAncestor } from "../../dom/traversal.js";
import { agent, host, realm } from "../../host.js";
import { wordSet } from "../../webidl/intrinsics.js";

const TABLE_STRUCTURE = wordSet("table thead tbody tfoot tr");
const FORM_PARTS = wordSet("form button input select textarea");

function tableAround(node) {
  while (node !== null && node[NAME] !== "table") node = node[PARENT];
  return node;
}

function findOwners(document) {
  const owners = new Map();
  const forms = findElements(document, "form", (element) => element[NAME] === "form");
  if (!forms.some(tableAround)) return owners;
  const served =
    document === realm.document
      ? (document[STATE].controlCounts ??= host("forms.control_counts", realm.navigable.isTop))
      : [];
  const counts = forms.length <= served.length ? served : [];
  let form = null;
  let remaining = 0;
  let index = 0;
  for (const element of findElements(
    document,
    ":is(button,input,select,textarea)",
    (each) => each[NAME] in FORM_PARTS,
  )) {
    if (element[NAME] === "form") {
      form = tableAround(element) === null ? null : element;
      remaining = counts[index++] ?? 0;
    } else if (form !== null) {
      // A form that a script wrote has no count, and takes the rest of the table that it stands directly in.
      const isInOwnTable =
        counts.length === 0 && form[PARENT][NAME] in TABLE_STRUCTURE && isInclusiveAncestor(tableAround(form), element);
      if (remaining-- > 0 || isInOwnTable) owners.set(element, form);
    }
  }
  return owners;
}

/** The form that the parser gave a control outside any form element, or null. */
export function strayOwnerOf(control, document) {
  const state = document[STATE];
  if (state.strayVersion !== agent.treeVersion) state.strayOwners = findOwners(document);
  state.strayVersion = agent.treeVersion;
  return state.strayOwners.get(control) ?? null;
}
