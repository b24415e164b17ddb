// https://xhr.spec.whatwg.org/#request
import { fireEvent } from "../dom/dispatch.js";
import { DOCUMENT_NODE, STATE, TYPE } from "../dom/fields.js";
import { headerName, headerValue, normalizeMethod } from "../fetch/header-list.js";
import { createRequest, queueCancelable, sendRequest, sendRequestNow } from "../fetch/network.js";
import { load } from "../host.js";
import { NETWORK_DELAY } from "../html/event-loop.js";
import { resolveUrl } from "../html/urls.js";
import { push } from "../webidl/intrinsics.js";
import { fireProgress } from "./progress-event.js";
import { DONE, HEADERS_RECEIVED, LOADING, OPENED, UNSENT, invalidState } from "./xml-http-request.js";

const sizeOf = (body) => () => load("webidl/buffers.js").toBytes(body ?? "").length;

/** XMLHttpRequest has a SyntaxError where fetch has a TypeError. */
function checked(convert, value) {
  try {
    return convert(value);
  } catch (error) {
    throw new DOMException(error.message, "SyntaxError");
  }
}

function checkOpened(state) {
  if (state.readyState !== OPENED || state.isSent) throw invalidState("The object's state must be OPENED.");
}

function changeState(xhr, readyState) {
  xhr[STATE].readyState = readyState;
  fireEvent(xhr, "readystatechange");
}

function cancel(state) {
  state.stop?.();
  state.stop = state.response = null;
  state.isSent = false;
}

export function open(xhr, method, address, isAsync) {
  const state = xhr[STATE];
  const request = createRequest(resolveUrl(address));
  request.method = checked(normalizeMethod, method);
  if (request.url === null) throw new DOMException("Invalid URL", "SyntaxError");
  cancel(state);
  state.request = request;
  state.isAsync = isAsync;
  if (state.readyState !== OPENED) changeState(xhr, OPENED);
}

export function setRequestHeader(state, name, value) {
  checkOpened(state);
  const header = [checked(headerName, name), checked(headerValue, value)];
  const earlier = state.request.headers.find((other) => other[0] === header[0]);
  if (earlier) earlier[1] += `, ${header[1]}`;
  else push(state.request.headers, header);
}

function attachBody(request, body) {
  const { setBody } = load("fetch/extract-body.js");
  if (body[TYPE] !== DOCUMENT_NODE) return setBody(request, body);
  const type = body[STATE].isHtml ? "text/html" : "application/xml";
  return setBody(request, load("xml/serializing.js").serializeXml(body, true), `${type};charset=UTF-8`);
}

function uploadOf({ upload, request }) {
  return request.body === null ? undefined : upload;
}

function fail(xhr, type) {
  const state = xhr[STATE];
  const upload = state.response === null && uploadOf(state);
  cancel(state);
  changeState(xhr, DONE);
  for (const target of upload ? [upload, xhr] : [xhr]) {
    fireProgress(target, type);
    fireProgress(target, "loadend");
  }
}

function finish(xhr, response) {
  const state = xhr[STATE];
  state.response = response;
  state.stop = null;
  state.isSent = false;
  changeState(xhr, DONE);
  fireProgress(xhr, "load", sizeOf(response.body));
  fireProgress(xhr, "loadend", sizeOf(response.body));
}

function receive(xhr, response) {
  if (response === null) return fail(xhr, "error");
  const state = xhr[STATE];
  const { stop, request } = state;
  // Any listener may abort the request, or open another.
  const goesOn = () => state.stop === stop;
  const upload = uploadOf(state);
  if (upload) for (const type of ["progress", "load", "loadend"]) fireProgress(upload, type, sizeOf(request.body));
  if (!goesOn()) return undefined;
  state.response = response;
  changeState(xhr, HEADERS_RECEIVED);
  if (goesOn() && response.body) changeState(xhr, LOADING);
  if (goesOn() && response.body) fireProgress(xhr, "progress", sizeOf(response.body));
  return goesOn() && finish(xhr, response);
}

function sendSynchronously(xhr, request) {
  const response = sendRequestNow(request);
  if (response !== null) return finish(xhr, response);
  xhr[STATE].readyState = DONE;
  throw new DOMException(`Failed to load '${request.url}'.`, "NetworkError");
}

export function send(xhr, body) {
  const state = xhr[STATE];
  const { request } = state;
  checkOpened(state);
  if (body !== null && request.method !== "GET" && request.method !== "HEAD") attachBody(request, body);
  if (state.withCredentials) request.credentials = "include";
  if (!state.isAsync) {
    sendSynchronously(xhr, request);
    return;
  }
  state.isSent = true;
  fireProgress(xhr, "loadstart");
  if (uploadOf(state)) fireProgress(state.upload, "loadstart");
  if (!state.isSent || state.request !== request) return;
  state.stop = sendRequest(request, (response) => receive(xhr, response));
  if (state.timeout > 0 && state.timeout < NETWORK_DELAY) {
    state.stop();
    state.stop = queueCancelable(() => fail(xhr, "timeout"), state.timeout);
  }
}

export function abort(xhr) {
  const state = xhr[STATE];
  if (state.isSent) fail(xhr, "abort");
  if (state.readyState !== DONE) return;
  state.readyState = UNSENT;
  state.response = null;
}
