// https://w3c.github.io/ServiceWorker/#cache-objects, without Vary.
import { STATE } from "../dom/fields.js";
import { cloneMessage } from "../fetch/body.js";
import { fetch } from "../fetch/fetch.js";
import { buildRequest } from "../fetch/request-init.js";
import { wrapRequest } from "../fetch/request.js";
import { wrapResponse } from "../fetch/response.js";
import { agent } from "../host.js";
import { isSecureContext } from "../html/secure-context.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { arrayFrom, create } from "../webidl/intrinsics.js";

/** By name, a Map from each address to its request and response. */
const stores = (agent.caches ??= new Map());

const keyOf = (url, options) => url.split(options?.ignoreSearch ? /[?#]/ : "#")[0];

function find(store, input, options) {
  if (input === undefined) return [...store.values()];
  const { url, method } = buildRequest(input);
  if (method !== "GET" && !options?.ignoreMethod) return [];
  if (!options?.ignoreSearch) return store.has(keyOf(url)) ? [store.get(keyOf(url))] : [];
  return [...store.values()].filter(({ request }) => keyOf(request.url, options) === keyOf(url, options));
}

function responseOf(entry) {
  return entry && wrapResponse(cloneMessage(entry.response), true);
}

/** @global */
export class Cache extends Unconstructible {
  async match(request, options = undefined) {
    return responseOf(find(this[STATE], request, options)[0]);
  }
  async matchAll(request = undefined, options = undefined) {
    return find(this[STATE], request, options).map(responseOf);
  }
  async keys(request = undefined, options = undefined) {
    return find(this[STATE], request, options).map((entry) => wrapRequest(cloneMessage(entry.request)));
  }
  async add(request) {
    const response = await fetch(request);
    if (!response.ok) throw new TypeError("Request failed");
    await this.put(request, response);
  }
  async addAll(requests) {
    await Promise.all(arrayFrom(requests, (request) => this.add(request)));
  }
  async put(input, response) {
    const request = buildRequest(input);
    if (request.method !== "GET" || !request.url.startsWith("http"))
      throw new TypeError("The request cannot be cached");
    const stored = { __proto__: null, ...response[STATE], stream: null, signal: null };
    stored.headers = [...stored.headers];
    if (stored.body !== null || response[STATE].stream) stored.body = await response.bytes();
    this[STATE].delete(keyOf(request.url));
    this[STATE].set(keyOf(request.url), { request, response: stored });
  }
  async delete(request, options = undefined) {
    return (
      find(this[STATE], request, options).filter((entry) => this[STATE].delete(keyOf(entry.request.url))).length > 0
    );
  }
}

/** @global */
export class CacheStorage extends Unconstructible {
  async open(name) {
    if (!stores.has(`${name}`)) stores.set(`${name}`, new Map());
    return create(Cache.prototype, { [STATE]: { value: stores.get(`${name}`) } });
  }
  async has(name) {
    return stores.has(`${name}`);
  }
  async delete(name) {
    return stores.delete(`${name}`);
  }
  async keys() {
    return [...stores.keys()];
  }
  async match(request, options = undefined) {
    const named = [...stores].filter(([name]) => (options?.cacheName ?? name) === name);
    return responseOf(named.flatMap(([, store]) => find(store, request, options))[0]);
  }
}

/** @global */
export const caches = isSecureContext ? create(CacheStorage.prototype) : undefined;
