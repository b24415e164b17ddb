// What fetch and XMLHttpRequest share. https://fetch.spec.whatwg.org/#fetching
//
// The body of a request or response is null, a Uint8Array, or a string that stands for its UTF-8.
// Headers are pairs whose names are in lower case.
import { host } from "../host.js";
import { NETWORK_DELAY, queueTask } from "../html/event-loop.js";
import { observe } from "../record/observe.js";
import { slice, stringifyJson } from "../webidl/intrinsics.js";

export function createRequest(url) {
  return { __proto__: null, url, method: "GET", headers: [], body: null, mode: "cors", credentials: "same-origin" };
}

export function createResponse(type) {
  return { __proto__: null, type, url: "", status: 0, statusText: "", headers: [], body: null };
}

// Not JSON.stringify of the whole, which would call the toJSON that some libraries give to arrays.
function headersAsJson({ headers }) {
  let json = "";
  for (let i = 0; i < headers.length; i++) {
    json += `${i > 0 ? "," : ""}[${stringifyJson(headers[i][0])},${stringifyJson(headers[i][1])}]`;
  }
  return `[${json}]`;
}

function isLocal({ url }) {
  const scheme = slice(url, 0, 5);
  return scheme === "blob:" || scheme === "data:";
}

function collect(request) {
  const { url, mode, credentials, method, body } = request;
  const response = createResponse("basic");
  if (!host("fetch.send", url, headersAsJson(request), mode, credentials, method, body ?? "", response)) return null;
  if (method === "HEAD" || response.status === 204 || response.status === 304) response.body = null;
  return response;
}

/** The response, or null for a network error. */
export function sendRequestNow(request) {
  if (!isLocal(request)) observe(request.url, "request", request.method);
  return collect(request);
}

/** Returns a function that cancels it. A task leads to its realm, so no page's object may hold the task itself. */
export function queueCancelable(callback, delay) {
  const task = queueTask(callback, delay);
  return () => void (task.callback = null);
}

/** Calls `onResponse` with the response or null, unless the function that it returns is called first. */
export function sendRequest(request, onResponse) {
  if (isLocal(request)) {
    const response = collect(request); // now, because the page may revoke the URL next
    return queueCancelable(() => onResponse(response), 0);
  }
  const { url, method } = request;
  observe(url, "request", method);
  if (method === "GET") host("fetch.start", url, headersAsJson(request), request.mode, request.credentials);
  return queueCancelable(() => onResponse(collect(request)), NETWORK_DELAY);
}
