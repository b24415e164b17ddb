// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
import { DOCUMENT, NAME, STATE } from "../dom/fields.js";
import { Node } from "../dom/node.js";
import { host } from "../host.js";
import { call, wordSet } from "../webidl/intrinsics.js";
import { reportException } from "./errors.js";
import { isWindowEvent } from "./event-handlers.js";
import { preprocessScript } from "./preprocessors.js";

// Newer methods must not hide the page's own functions of the same name from its handlers.
Node.prototype[Symbol.unscopables] = wordSet("after append before prepend remove replaceChildren replaceWith slot");

/** The handler's scope chain is its element, the element's form and the document. Null if it does not compile. */
export function compileHandler(source, element, type) {
  const document = element[DOCUMENT];
  const { url, window } = document[STATE];
  if (window === null) return null;
  const onWindow = (element[NAME] === "body" || element[NAME] === "frameset") && isWindowEvent(type);
  const parameters = onWindow && type === "error" ? "event, source, lineno, colno, error" : "event";
  const name = /^\w+$/.test(type) ? `on${type}` : "handler";
  const none = { __proto__: null };
  const scopes = onWindow ? [none, none, none] : [document, element.form ?? none, element];
  try {
    const body = preprocessScript(source, url, element);
    const handler = `{ ${name}: function (${parameters}) {\n${body}\n} }.${name}`;
    const maker = `(function () { with (this[0]) with (this[1]) with (this[2]) return ${handler}; })`;
    return call(host("scripts.evaluate", maker, url), scopes);
  } catch (error) {
    reportException(error);
    return null;
  }
}
