// https://fetch.spec.whatwg.org/#fetch-method
import { load } from "../host.js";
import { invokeCallback } from "../html/event-loop.js";
import { resolveAsUtf8, withoutFragment } from "../html/urls.js";
import { createRequest, createResponse, sendRequest } from "./network.js";
import { wrapResponse } from "./response.js";

export function requestUrl(text) {
  const url = resolveAsUtf8(text);
  if (url === null) throw new TypeError(`Failed to parse URL from ${text}`);
  return url;
}

function send(request, resolve, reject) {
  const { signal, redirect } = request;
  if (signal?.aborted) throw signal.reason;
  const cancel = sendRequest(request, (response) => {
    const redirected =
      !!response?.url && response.url !== withoutFragment(request.url) && request.url.startsWith("http");
    if (response === null || (redirected && redirect === "error")) {
      invokeCallback(reject, undefined, [new TypeError("Failed to fetch")]);
      return;
    }
    if (redirected && redirect === "manual")
      response = { __proto__: null, ...createResponse("opaqueredirect"), url: request.url };
    else response.redirected = redirected;
    response.signal = signal;
    invokeCallback(resolve, undefined, [wrapResponse(response, true)]);
  });
  if (!signal) return;
  load("dom/abort-signal.js").whenAborted(signal, (reason) => {
    cancel();
    reject(reason);
  });
}

/** @global */
export function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    if (typeof input === "string" && init === undefined) return send(createRequest(requestUrl(input)), resolve, reject);
    const request = load("fetch/request-init.js").buildRequest(input, init);
    if (!request.stream) return send(request, resolve, reject);
    const sendWhole = (body) => send({ __proto__: null, ...request, body }, resolve, reject);
    return load("fetch/body-streams.js").readWhole(request.stream).then(sendWhole).catch(reject);
  });
}
