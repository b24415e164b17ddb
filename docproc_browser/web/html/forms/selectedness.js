// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
// The selection is worked out when it is read, so that options cost nothing to parse or insert.
import { ATTRIBUTES, EXTRAS, FIRST, NAME, NEXT, PARENT, extrasOf } from "../../dom/fields.js";
import { FollowedElements } from "../../dom/html-collection.js";
import { agent, load } from "../../host.js";

function collectOptions(parent, options) {
  for (let child = parent[FIRST]; child !== null; child = child[NEXT]) {
    if (child[NAME] === "option") options[options.length] = child;
    else if (child[NAME] === "optgroup" && parent[NAME] === "select") collectOptions(child, options);
  }
  return options;
}

class OptionList extends FollowedElements {
  constructor(select) {
    const test = (element) => element[NAME] === "option" && selectOf(element) === select;
    super(() => collectOptions(select, []), false, { __proto__: null, root: select, hint: "option", test });
    this.select = select;
  }
  setItem(index, option) {
    load("html/forms/options-collection.js").setOption(this.select, index, option);
  }
}

export function optionListOf(select) {
  return (extrasOf(select).optionList ??= new OptionList(select));
}

/** The array may change with the tree. */
export const optionsOf = (select) => optionListOf(select).elements();

export function selectOf(option) {
  const parent = option[PARENT]?.[NAME] === "optgroup" ? option[PARENT][PARENT] : option[PARENT];
  return parent?.[NAME] === "select" ? parent : null;
}

export const claimsSelection = (option) => option[EXTRAS]?.selected ?? "selected" in option[ATTRIBUTES];

const isEnabled = (option) =>
  !(
    "disabled" in option[ATTRIBUTES] ||
    (option[PARENT][NAME] === "optgroup" && "disabled" in option[PARENT][ATTRIBUTES])
  );

function findSelected(select) {
  const options = optionsOf(select);
  const claiming = options.filter(claimsSelection);
  if ("multiple" in select[ATTRIBUTES]) return claiming;
  const mayBeEmpty = select[ATTRIBUTES].size > 1 || select[EXTRAS].wasEmptied;
  const option = claiming.at(-1) ?? (mayBeEmpty ? undefined : options.find(isEnabled));
  return option === undefined ? [] : [option];
}

export function selectedOptionsOf(select) {
  const extras = extrasOf(select);
  if (extras.selectedVersion !== agent.version) extras.selectedList = findSelected(select);
  extras.selectedVersion = agent.version;
  return extras.selectedList;
}

/** Without an option, nothing is selected until the options change. */
export function selectOnly(select, option) {
  const claiming = optionsOf(select).filter(claimsSelection);
  for (let i = 0; i < claiming.length; i++) extrasOf(claiming[i]).selected = false;
  if (option !== undefined) extrasOf(option).selected = true;
  select[EXTRAS].wasEmptied = option === undefined;
  agent.version++;
}

export function setSelected(option, selected) {
  const select = selectOf(option);
  if (selected && select !== null && !("multiple" in select[ATTRIBUTES])) selectOnly(select, option);
  extrasOf(option).selected = selected;
  agent.version++;
}
