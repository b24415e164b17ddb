// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
// Libraries make one just to look at it, so the steps of a real request are in other files.
import { EventTarget } from "../dom/event-target.js";
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { defineConstants } from "../webidl/interfaces.js";
import { wordSet } from "../webidl/intrinsics.js";

export const UNSENT = 0;
export const OPENED = 1;
export const HEADERS_RECEIVED = 2;
export const LOADING = 3;
export const DONE = 4;

const RESPONSE_TYPES = wordSet(" arraybuffer blob document json text");
const sending = () => load("xhr/sending.js");
const reading = () => load("xhr/reading.js");

export function invalidState(message) {
  return new DOMException(message, "InvalidStateError");
}

/** @global */
export class XMLHttpRequestEventTarget extends EventTarget {}
defineEventHandlers(XMLHttpRequestEventTarget, "loadstart progress abort error load timeout loadend");

/** @global */
export class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

/** @global */
export class XMLHttpRequest extends XMLHttpRequestEventTarget {
  [STATE] = {
    __proto__: null,
    readyState: UNSENT,
    request: null,
    response: null,
    isSent: false,
    responseType: "",
    timeout: 0,
    withCredentials: false,
  };
  get readyState() {
    return this[STATE].readyState;
  }
  get timeout() {
    return this[STATE].timeout;
  }
  set timeout(value) {
    this[STATE].timeout = value >>> 0;
  }
  get withCredentials() {
    return this[STATE].withCredentials;
  }
  set withCredentials(value) {
    this[STATE].withCredentials = !!value;
  }
  get upload() {
    return (this[STATE].upload ??= new XMLHttpRequestUpload());
  }
  get responseType() {
    return this[STATE].responseType;
  }
  set responseType(value) {
    if (this[STATE].readyState >= LOADING) throw invalidState("The response is already loading.");
    if (`${value}` in RESPONSE_TYPES) this[STATE].responseType = `${value}`;
  }
  get responseURL() {
    return this[STATE].response?.url ?? "";
  }
  get status() {
    return this[STATE].response?.status ?? 0;
  }
  get statusText() {
    return this[STATE].response?.statusText ?? "";
  }
  get response() {
    return reading().responseOf(this[STATE]);
  }
  get responseText() {
    return reading().responseTextOf(this[STATE]);
  }
  get responseXML() {
    return reading().responseXmlOf(this[STATE]);
  }
  open(method, url, ...rest) {
    sending().open(this, method, url, rest.length === 0 || !!rest[0]);
  }
  setRequestHeader(name, value) {
    sending().setRequestHeader(this[STATE], name, value);
  }
  send(body = null) {
    sending().send(this, body);
  }
  abort() {
    sending().abort(this);
  }
  getResponseHeader(name) {
    return reading().responseHeader(this[STATE], `${name}`);
  }
  getAllResponseHeaders() {
    return reading().allResponseHeaders(this[STATE]);
  }
  overrideMimeType(type) {
    if (this[STATE].readyState >= LOADING) throw invalidState("The response is already loading.");
    this[STATE].overrideType = `${type}`;
  }
}
defineEventHandlers(XMLHttpRequest, "readystatechange");
defineConstants(XMLHttpRequest, { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE });
