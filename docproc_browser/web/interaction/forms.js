// Walks forms: one field at a time is changed, and then the button that goes with it is pressed.
import { ATTRIBUTES, CONNECTED, NAME, PARENT, extrasOf } from "../dom/fields.js";
import { findElements } from "../dom/traversal.js";
import { load } from "../host.js";
import { isDisabled } from "../html/forms/disabled.js";
import { typeOf, valueOf } from "../html/forms/input.js";
import { controlsOf, formOwnerOf, listedBelow } from "../html/forms/owner.js";
import { indexOf, push } from "../webidl/intrinsics.js";
import { fireEvents } from "./gestures.js";
import { BITS, GESTURES } from "./listeners.js";

const PLAIN_VALUES = {
  __proto__: null,
  text: "test",
  textarea: "test",
  search: "test",
  password: "test",
  email: "test@example.com",
  url: "http://example.com/",
  tel: "5550100",
  number: "1",
  date: "2000-01-01",
  month: "2000-01",
  week: "2000-W01",
  time: "12:00",
  "datetime-local": "2000-01-01T12:00",
};
// Outside a form, fields and buttons go together if they have an ancestor this near.
const NEARBY_LEVELS = 2;
const NEARBY_FIELDS = 8;

const kindOf = (field) =>
  field[NAME] === "input" ? typeOf(field) : field[NAME] === "button" ? field.type : field[NAME];
const submits = (field) => kindOf(field) === "submit" || kindOf(field) === "image";
const isButton = (field) => submits(field) || kindOf(field) === "button";

/** The fields of the same form, or the few without a form that are around this one. */
function companionsOf(field) {
  const form = formOwnerOf(field);
  if (form !== null) return controlsOf(form);
  let group = field;
  for (let i = 0; i < NEARBY_LEVELS && group[PARENT] !== null && group[NAME] !== "body"; i++) group = group[PARENT];
  const fields = listedBelow(group);
  const index = indexOf(fields, field);
  const nearby = [];
  for (let i = Math.max(0, index - NEARBY_FIELDS); i <= index + NEARBY_FIELDS && i < fields.length; i++)
    if (formOwnerOf(fields[i]) === null) push(nearby, fields[i]);
  return nearby;
}

function findEnabled(fields, start, end, test) {
  for (let i = start; i < end && i < fields.length; i++)
    if (test(fields[i]) && !isDisabled(fields[i])) return fields[i];
  return null;
}

let searched = { controls: null, button: null }; // since each of a form's fields asks

function defaultButtonOf(form) {
  const controls = controlsOf(form);
  if (searched.controls !== controls) searched = { controls, button: findEnabled(controls, 0, Infinity, submits) };
  return searched.button;
}

/** The form's default button, or else the next button after the field. */
function buttonFor(field) {
  const form = formOwnerOf(field);
  const fields = companionsOf(field);
  const index = indexOf(fields, field);
  return (form && defaultButtonOf(form)) ?? findEnabled(fields, index + 1, index + 1 + NEARBY_FIELDS, isButton);
}

/** Not through the value property, which libraries replace to tell their own changes from a visitor's. */
function fill(field, collect) {
  const value = PLAIN_VALUES[kindOf(field)];
  if (value === undefined || "readonly" in field[ATTRIBUTES] || isDisabled(field)) return;
  if ((field[NAME] === "input" ? valueOf(field) : field.value) !== "") return;
  extrasOf(field).value = value;
  fireEvents(field, GESTURES.change, collect);
}

function fillAll(fields, collect) {
  for (let i = 0; i < fields.length; i++) fill(fields[i], collect);
}

export function fillFieldsFor(button, collect) {
  if (isButton(button)) fillAll(companionsOf(button), collect);
}

function press(button, collect) {
  fillFieldsFor(button, collect);
  fireEvents(button, GESTURES.click, collect);
}

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
export function submit(form, collect) {
  fillAll(controlsOf(form), collect);
  const button = defaultButtonOf(form);
  if (button === null) load("html/forms/submission.js").requestSubmit(form, null);
  else fireEvents(button, "click", collect);
}

function confirmChoice(field, collect) {
  const button = field[CONNECTED] ? buttonFor(field) : null;
  if (button !== null) press(button, collect);
}

function choose(select, index, collect) {
  const { optionsOf, selectOnly } = load("html/forms/selectedness.js");
  const option = optionsOf(select)[index];
  if (option === undefined) return;
  selectOnly(select, option);
  fireEvents(select, GESTURES.change, collect);
  confirmChoice(select, collect);
}

function tick(input, collect) {
  fireEvents(input, GESTURES.click, collect);
  confirmChoice(input, collect);
}

function type(field, collect) {
  fireEvents(field, "focus focusin", collect);
  fill(field, collect);
  const form = formOwnerOf(field);
  if (fireEvents(field, GESTURES.keys, collect) && form !== null && field[NAME] === "input") submit(form, collect);
  fireEvents(field, "blur focusout", collect);
}

function choicesOf(select) {
  const options = findElements(select, "option", (element) => element[NAME] === "option");
  const uses = [];
  for (let i = 0; i < options.length; i++) {
    const steps = (target, collect) => choose(target, i, collect);
    if (!isDisabled(options[i])) push(uses, { verb: "choose", steps, detail: `${i}` });
  }
  return uses;
}

const NO_USES = { uses: [], gestures: 0 };

/** What a visitor can do with a field where the gestures `heard` have listeners, and which of them that covers. */
export function usesOf(field, heard) {
  const kind = kindOf(field);
  const isInForm = formOwnerOf(field) !== null;
  const only = (verb, steps, gestures) => ({ uses: [{ verb, steps, detail: field[ATTRIBUTES].value }], gestures });
  if (submits(field)) return isInForm ? only("click", press, BITS.click) : NO_USES;
  if (kind in PLAIN_VALUES) {
    const gestures = BITS.change | BITS.keys | BITS.focus;
    return isInForm || heard & gestures ? only("type", type, gestures) : NO_USES;
  }
  const matters = () => heard & (BITS.change | BITS.click) || buttonFor(field) !== null;
  if (kind === "select") return matters() ? { uses: choicesOf(field), gestures: BITS.change } : NO_USES;
  if (kind === "checkbox" || kind === "radio")
    return matters() ? only("click", tick, BITS.change | BITS.click) : NO_USES;
  const change = (target, collect) => fireEvents(target, GESTURES.change, collect);
  return kind !== "hidden" && !isButton(field) && heard & BITS.change ? only("change", change, BITS.change) : NO_USES;
}
