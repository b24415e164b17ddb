// The navigator's rarer methods, all inert.
import { observe } from "../../record/observe.js";
import { resolveUrl } from "../urls.js";

/** @partial Navigator */
export class NavigatorMethods {
  // https://w3c.github.io/beacon/
  sendBeacon(url) {
    const address = resolveUrl(url);
    if (!address?.startsWith("http")) throw new TypeError("Beacons are only supported over HTTP(S).");
    observe(address, "beacon", "POST");
    return true;
  }
  getGamepads() {
    return [null, null, null, null];
  }
  vibrate() {
    return false;
  }
  registerProtocolHandler() {}
  unregisterProtocolHandler() {}
}
