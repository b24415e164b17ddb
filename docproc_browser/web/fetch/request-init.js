// The steps of Request's constructor, which fetch shares. https://fetch.spec.whatwg.org/#dom-request
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { checkUsable } from "./body.js";
import { requestUrl } from "./fetch.js";
import { normalizeMethod, toHeaderList } from "./header-list.js";
import { createRequest } from "./network.js";

/** The values of each enumeration, with the default first. */
export const CHOICES = {
  __proto__: null,
  mode: ["cors", "no-cors", "same-origin"],
  credentials: ["same-origin", "omit", "include"],
  cache: ["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"],
  redirect: ["follow", "error", "manual"],
};
export const FREE_OPTIONS = {
  __proto__: null,
  referrer: "about:client",
  referrerPolicy: "",
  integrity: "",
  keepalive: false,
};

export function buildRequest(input, init) {
  const source = input?.[STATE]?.credentials === undefined ? null : input[STATE];
  const request = source
    ? { __proto__: null, ...source, headers: [...source.headers], headersObject: null, signalObject: null }
    : createRequest(requestUrl(input));
  init ??= {};
  for (const name in CHOICES) {
    const value = init[name];
    if (value === undefined) continue;
    if (!CHOICES[name].includes(`${value}`)) throw new TypeError(`'${value}' is not a valid value of ${name}`);
    request[name] = `${value}`;
  }
  for (const name in FREE_OPTIONS) if (init[name] !== undefined) request[name] = init[name];
  const { method, headers, body, signal } = init;
  if (method !== undefined) request.method = normalizeMethod(method);
  if (headers !== undefined) request.headers = toHeaderList(headers);
  if (signal != null && signal[STATE]?.abortSteps === undefined)
    throw new TypeError("The signal is not an AbortSignal");
  if (signal !== undefined) request.signal = signal;

  const hasBody = body != null || request.body !== null || !!request.stream;
  if (hasBody && (request.method === "GET" || request.method === "HEAD")) {
    throw new TypeError("Request with GET/HEAD method cannot have body.");
  }
  if (body != null) {
    load("fetch/extract-body.js").setBody(request, body);
    request.isUsed = false;
  } else if (hasBody) {
    checkUsable(source);
    source.isUsed = true;
  }
  return request;
}
