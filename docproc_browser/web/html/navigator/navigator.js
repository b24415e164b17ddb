// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
import { load, realm } from "../../host.js";
import { Unconstructible } from "../../webidl/interfaces.js";
import { assign, create, freeze, setPrototypeOf, slice, wordSet } from "../../webidl/intrinsics.js";
import { defineOverridable } from "./overridable.js";

export const CHROME_VERSION = "156";

const { explorer } = realm.settings;
const plugins = () => load("html/navigator/plugins.js");

const DEVICES = wordSet("connection geolocation mediaSession permissions userActivation");
const SECURE_DEVICES = wordSet("clipboard credentials locks mediaDevices serviceWorker storage userAgentData");

const hasDevice = (key) => key in DEVICES || (key in SECURE_DEVICES && load("html/secure-context.js").isSecureContext);

// Looked up on demand, so that a library that reads only the user agent does not depend on the page's origin.
const devices = new Proxy(
  {},
  {
    __proto__: null,
    has: (target, key) => key in target || hasDevice(key),
    get: (target, key, receiver) =>
      hasDevice(key) ? load("html/navigator/devices.js").deviceFor(key) : Reflect.get(target, key, receiver),
  },
);

/** @global */
export class Navigator extends Unconstructible {
  javaEnabled() {
    return false;
  }
}

const values = {
  __proto__: null,
  appCodeName: "Mozilla",
  appName: "Netscape",
  get appVersion() {
    return slice(`${this.userAgent}`, "Mozilla/".length);
  },
  userAgent: `Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${CHROME_VERSION}.0.0.0 Safari/537.36`,
  platform: "Win32",
  onLine: true,
  cookieEnabled: true,
  get plugins() {
    return plugins().installed.plugins;
  },
  set plugins(list) {
    plugins().installPlugins(list);
  },
  get mimeTypes() {
    return plugins().installed.mimeTypes;
  },
};

if (explorer) {
  assign(values, {
    appName: "Microsoft Internet Explorer",
    userAgent: "Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0)",
    appMinorVersion: "0",
    cpuClass: "x86",
    browserLanguage: "en-us",
    systemLanguage: "en-us",
    userLanguage: "en-us",
  });
} else {
  defineOverridable(Navigator, {
    product: "Gecko",
    productSub: "20030107",
    vendor: "Google Inc.",
    vendorSub: "",
    language: "en-US",
    languages: freeze(["en-US", "en"]),
    hardwareConcurrency: 4,
    deviceMemory: 8,
    maxTouchPoints: 0,
    doNotTrack: null,
    webdriver: false,
    pdfViewerEnabled: true,
  });
  setPrototypeOf(Navigator.prototype, devices);
}
defineOverridable(Navigator, values);

/** @global navigator clientInformation */
export const navigator = create(Navigator.prototype);
