// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
import { STATE } from "../dom/fields.js";
import { host, load, realm } from "../host.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create, defineProperty } from "../webidl/intrinsics.js";

let parts = { href: null };

function currentParts() {
  const url = realm.document?.[STATE].url ?? "about:blank";
  if (parts.href !== url) parts = host("url.parts", url) ?? { ...host("url.parts", "about:blank"), href: url };
  return parts;
}

/** An address is relative to the document whose script gave it, which may be another frame's. */
function go(url, replaces = false) {
  load("html/navigation.js").navigateByScript(realm.navigable, `${url}`, replaces);
}

/** @global */
export class Location extends Unconstructible {}

// Its members are its own, so that pages can copy it.
export const location = Object.assign(create(Location.prototype), {
  assign: (url) => go(url),
  replace: (url) => go(url, true),
  reload() {},
  toString: () => currentParts().href,
  ancestorOrigins: { length: 0, item: () => null, contains: () => false },
});

for (const name of ["href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"]) {
  defineProperty(location, name, {
    __proto__: null,
    get: () => currentParts()[name],
    set(value) {
      const text = name === "hash" && `${value}` === "" ? "#" : `${value}`;
      if (name === "href") go(text);
      else if (name !== "origin") go(host("url.with_part", currentParts().href, name, text).href);
    },
    enumerable: true,
  });
}

/** @partial Window */
export class WindowLocation {
  get location() {
    return location;
  }
  set location(url) {
    go(url);
  }
  get origin() {
    return realm.origin;
  }
}
