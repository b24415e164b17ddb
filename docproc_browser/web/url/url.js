// https://url.spec.whatwg.org/#url-class
import { ask, host, load } from "../host.js";
import { defineProperty } from "../webidl/intrinsics.js";

const SETTABLE_PARTS = ["protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"];

function parse(url, base) {
  const address = base === undefined ? `${url}` : host("url.resolve", `${url}`, `${base}`);
  return address === null ? null : ask("url.parts", address);
}

/** @global URL webkitURL */
export class URL {
  #parts;
  #query = null;
  constructor(url, base = undefined) {
    this.#parts = parse(url, base);
    if (this.#parts === null) throw new TypeError("Failed to construct 'URL': Invalid URL");
  }
  static canParse(url, base = undefined) {
    return parse(url, base) !== null;
  }
  static parse(url, base = undefined) {
    return parse(url, base) && new URL(url, base);
  }
  static createObjectURL(blob) {
    return load("file/object-urls.js").createObjectUrl(blob);
  }
  static revokeObjectURL(url) {
    load("file/object-urls.js").revokeObjectUrl(`${url}`);
  }
  get href() {
    return this.#parts.href;
  }
  set href(url) {
    const parts = parse(url);
    if (parts === null) throw new TypeError("Failed to set the 'href' property on 'URL': Invalid URL");
    this.#parts = parts;
    this.#query?.reset(parts.search);
  }
  get origin() {
    return this.#parts.origin;
  }
  get searchParams() {
    this.#query ??= load("url/url-search-params.js").linkQuery(this.#parts.search, (query) => {
      this.#parts = host("url.with_part", this.#parts.href, "search", query);
    });
    return this.#query.params;
  }
  toString() {
    return this.#parts.href;
  }
  toJSON() {
    return this.#parts.href;
  }
  static {
    for (let i = 0; i < SETTABLE_PARTS.length; i++) {
      const name = SETTABLE_PARTS[i];
      defineProperty(this.prototype, name, {
        __proto__: null,
        get() {
          return this.#parts[name];
        },
        set(value) {
          this.#parts = host("url.with_part", this.#parts.href, name, `${value}`);
          if (name === "search") this.#query?.reset(this.#parts.search);
        },
        enumerable: true,
        configurable: true,
      });
    }
  }
}
