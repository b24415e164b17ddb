// Every change to an attribute goes through here. https://dom.spec.whatwg.org/#handle-attribute-changes
import { agent } from "../host.js";
import { setAttributeHandler } from "../html/event-handlers.js";
import { create, exec, toLowerCase } from "../webidl/intrinsics.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, HTML_NS, NAMESPACE, ON_ATTRIBUTE, PARENT, STATE } from "./fields.js";
import { indexId, noteNamedElement, notifyWatchers, touch } from "./mutation.js";

const NAMING_ATTRIBUTES = { __proto__: null, id: 1, name: 1, form: 1, type: 1 };

/** Sets an attribute by its qualified name; null removes it. */
export function setAttribute(element, name, value) {
  const attributes = element[ATTRIBUTES];
  const old = attributes[name] ?? null;
  if (value !== null) attributes[name] = value;
  else if (old !== null) delete attributes[name];
  else return;
  agent.version++;
  if (name in NAMING_ATTRIBUTES) agent.namingVersion++;
  touch(element[PARENT]);
  if (name === "id" && element[CONNECTED]) {
    const { ids } = element[DOCUMENT][STATE];
    if (old !== null) indexId(ids, old, element, false);
    if (value !== null) indexId(ids, value, element, true);
  } else if (name === "name") {
    noteNamedElement(element);
  } else if (name[0] === "o" && name[1] === "n") {
    setAttributeHandler(element, name, value);
  }
  if (agent.watchers !== null) notifyWatchers("attribute", element, name, old);
  element[ON_ATTRIBUTE]?.(name, value, old);
}

/** A name that a script gave, as it is stored. */
export function attributeName(element, name) {
  return element[NAMESPACE] === HTML_NS && element[DOCUMENT][STATE].isHtml ? toLowerCase(`${name}`) : `${name}`;
}

const validAttributeNames = create(null);
const ATTRIBUTE_NAME = /^[^\0\t\n\f\r />=]+$/;

export function validateAttributeName(name) {
  if ((validAttributeNames[name] ??= exec(ATTRIBUTE_NAME, name) !== null)) return name;
  throw new DOMException(`'${name}' is not a valid attribute name`, "InvalidCharacterError");
}
