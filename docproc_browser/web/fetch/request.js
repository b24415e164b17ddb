// https://fetch.spec.whatwg.org/#request-class
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { defineGetter, include } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { Body, cloneMessage } from "./body.js";
import { CHOICES, FREE_OPTIONS, buildRequest } from "./request-init.js";

export function wrapRequest(request) {
  const object = create(Request.prototype);
  object[STATE] = request;
  return object;
}

/** @global */
export class Request {
  constructor(input, init = undefined) {
    if (arguments.length === 0) throw new TypeError("Failed to construct 'Request': 1 argument required");
    this[STATE] = buildRequest(input, init);
  }
  get signal() {
    const request = this[STATE];
    return (request.signalObject ??= load("dom/abort-signal.js").followSignals(request.signal ? [request.signal] : []));
  }
  clone() {
    return wrapRequest(cloneMessage(this[STATE]));
  }
}
include(Body, Request);

const defaults = { __proto__: null, url: "", method: "GET", destination: "", duplex: "half", ...FREE_OPTIONS };
for (const name in CHOICES) defaults[name] = CHOICES[name][0];
for (const name in defaults) {
  defineGetter(Request, name, function () {
    return this[STATE][name] ?? defaults[name];
  });
}
