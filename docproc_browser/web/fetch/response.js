// https://fetch.spec.whatwg.org/#response-class
import { STATE } from "../dom/fields.js";
import { load, realm } from "../host.js";
import { include } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { Body, cloneMessage } from "./body.js";

const construction = () => load("fetch/response-init.js");

/** The headers of one that `isFetched` cannot be changed. */
export function wrapResponse(response, isFetched) {
  const object = create(Response.prototype);
  response.isFetched = isFetched;
  object[STATE] = response;
  return object;
}

/** @global */
export class Response {
  constructor(body = null, init = undefined) {
    this[STATE] = construction().buildResponse(body, init);
  }
  static error() {
    return wrapResponse(load("fetch/network.js").createResponse("error"), true);
  }
  static redirect(url, status = 302) {
    return wrapResponse(construction().buildRedirect(url, status), true);
  }
  static json(data, init = undefined) {
    return wrapResponse(construction().buildJsonResponse(data, init), false);
  }
  get type() {
    const { type, url } = this[STATE];
    return type === "basic" && url.startsWith("http") && !url.startsWith(`${realm.origin}/`) ? "cors" : type;
  }
  get url() {
    return this[STATE].url;
  }
  get redirected() {
    return !!this[STATE].redirected;
  }
  get status() {
    return this[STATE].status;
  }
  get ok() {
    return this[STATE].status >= 200 && this[STATE].status < 300;
  }
  get statusText() {
    return this[STATE].statusText;
  }
  clone() {
    return wrapResponse(cloneMessage(this[STATE]), this[STATE].isFetched);
  }
}
include(Body, Response);
