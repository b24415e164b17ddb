// The navigator's rarer methods, all inert.
import { EventTarget } from "../../dom/event-target.js";
import { observe } from "../../record/observe.js";
import { assign } from "../../webidl/intrinsics.js";
import { resolveAsUtf8 } from "../urls.js";

/** @partial Navigator */
export class NavigatorMethods {
  // https://w3c.github.io/beacon/
  sendBeacon(url) {
    const address = resolveAsUtf8(url);
    if (!address?.startsWith("http")) throw new TypeError("Beacons are only supported over HTTP(S).");
    observe(address, "beacon", "POST");
    return true;
  }
  getGamepads() {
    return [null, null, null, null];
  }
  async getBattery() {
    return assign(new EventTarget(), { charging: true, chargingTime: 0, dischargingTime: Infinity, level: 1 });
  }
  async requestMediaKeySystemAccess() {
    throw new DOMException("Unsupported key system", "NotSupportedError");
  }
  vibrate() {
    return false;
  }
  registerProtocolHandler() {}
  unregisterProtocolHandler() {}
}
