// https://w3c.github.io/webappsec-secure-contexts/
import { STATE } from "../dom/fields.js";
import { realm } from "../host.js";
import { exec, slice } from "../webidl/intrinsics.js";

const LOOPBACK = /^http:\/\/(?:(?:[^:]*\.)?localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?$/;

function isTrustworthy({ origin, document }) {
  if (origin === "null") return document === null || slice(document[STATE].url, 0, 5) !== "http:";
  return slice(origin, 0, 6) === "https:" || exec(LOOPBACK, origin) !== null;
}

function isSecure() {
  for (let { navigable } = realm; navigable !== null; navigable = navigable.parent) {
    if (!isTrustworthy(navigable.realm)) return false;
  }
  return true;
}

/** @global */
export const isSecureContext = isSecure();
