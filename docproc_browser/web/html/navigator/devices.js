// What hangs from the navigator: a visitor who has no devices, and grants nothing.
import { EventTarget } from "../../dom/event-target.js";
import { load } from "../../host.js";
import { observe } from "../../record/observe.js";
import { assign, defineProperty } from "../../webidl/intrinsics.js";
import { invokeCallback, queueTask } from "../event-loop.js";
import { resolveAsUtf8 } from "../urls.js";
import { CHROME_VERSION } from "./navigator.js";

const STORAGE_ESTIMATE = { quota: 2 ** 30, usage: 0 };
const POSITION_ERROR = {
  code: 1,
  message: "User denied Geolocation",
  PERMISSION_DENIED: 1,
  POSITION_UNAVAILABLE: 2,
  TIMEOUT: 3,
};

const eventTarget = (members) => assign(new EventTarget(), members);
const giving = (value) => async () => value;

async function refuse() {
  throw new DOMException("Permission denied", "NotAllowedError");
}

function denyPosition(_onSuccess, onError) {
  if (typeof onError === "function") queueTask(() => invokeCallback(onError, undefined, [{ ...POSITION_ERROR }]));
}

/** https://wicg.github.io/ua-client-hints/#navigatoruadata */
function createUserAgentData() {
  const brandsAt = (suffix) => [
    { brand: "Google Chrome", version: CHROME_VERSION + suffix },
    { brand: "Chromium", version: CHROME_VERSION + suffix },
    { brand: "Not_A Brand", version: `24${suffix}` },
  ];
  const basic = { brands: brandsAt(""), mobile: false, platform: "Windows" };
  const detailed = {
    architecture: "x86",
    bitness: "64",
    formFactors: ["Desktop"],
    fullVersionList: brandsAt(".0.0.0"),
    model: "",
    platformVersion: "10.0.0",
    uaFullVersion: `${CHROME_VERSION}.0.0.0`,
    wow64: false,
  };
  return {
    ...basic,
    toJSON: () => ({ ...basic }),
    getHighEntropyValues: async (hints) =>
      hints.reduce((values, hint) => (hint in detailed ? { ...values, [hint]: detailed[hint] } : values), { ...basic }),
  };
}

/** https://w3c.github.io/ServiceWorker/#serviceworkercontainer-interface. A worker is recorded, and never installs. */
function createServiceWorkerContainer() {
  const registrations = [];
  return eventTarget({
    controller: null,
    ready: new Promise(() => {}),
    async register(url, options) {
      const address = resolveAsUtf8(url);
      if (address === null) throw new TypeError(`The URL '${url}' is invalid.`);
      observe(address, "worker");
      const registration = eventTarget({
        scope: options?.scope === undefined ? address.replace(/[^/]*([?#].*)?$/, "") : resolveAsUtf8(options.scope),
        installing: null,
        waiting: null,
        active: null,
        pushManager: { getSubscription: giving(null), subscribe: refuse, permissionState: giving("denied") },
        update: async () => registration,
        unregister: giving(true),
      });
      registrations.push(registration);
      return registration;
    },
    getRegistration: async () => registrations[0],
    getRegistrations: async () => [...registrations],
    startMessages() {},
  });
}

/** By attribute: the name of its interface, and how to make it. */
const DEVICES = {
  __proto__: null,
  clipboard: ["Clipboard", () => eventTarget({ read: refuse, readText: refuse, write: giving(), writeText: giving() })],
  connection: [
    "NetworkInformation",
    () => eventTarget({ effectiveType: "4g", downlink: 10, rtt: 50, saveData: false }),
  ],
  credentials: [
    "CredentialsContainer",
    () => ({ get: giving(null), create: refuse, store: giving(), preventSilentAccess: giving() }),
  ],
  geolocation: [
    "Geolocation",
    () => ({
      getCurrentPosition: denyPosition,
      watchPosition: (...args) => (denyPosition(...args), 1),
      clearWatch() {},
    }),
  ],
  locks: ["LockManager", () => load("storage/locks.js").locks],
  mediaDevices: [
    "MediaDevices",
    () =>
      eventTarget({
        enumerateDevices: async () => [],
        getSupportedConstraints: () => ({}),
        getUserMedia: refuse,
        getDisplayMedia: refuse,
      }),
  ],
  mediaSession: [
    "MediaSession",
    () => ({ metadata: null, playbackState: "none", setActionHandler() {}, setPositionState() {} }),
  ],
  permissions: [
    "Permissions",
    () => ({ query: async ({ name }) => eventTarget({ name, state: "prompt", onchange: null }) }),
  ],
  serviceWorker: ["ServiceWorkerContainer", createServiceWorkerContainer],
  storage: [
    "StorageManager",
    () => ({
      estimate: giving(STORAGE_ESTIMATE),
      persist: giving(false),
      persisted: giving(false),
      getDirectory: refuse,
    }),
  ],
  userActivation: ["UserActivation", () => ({ hasBeenActive: false, isActive: false })],
  userAgentData: ["NavigatorUAData", createUserAgentData],
};

const made = { __proto__: null };

export function deviceFor(attribute) {
  const { 0: name, 1: make } = DEVICES[attribute];
  return (made[attribute] ??= defineProperty(make(), Symbol.toStringTag, { __proto__: null, value: name }));
}

/** https://w3c.github.io/mediasession/#the-mediametadata-interface @global */
export class MediaMetadata {
  constructor(init = undefined) {
    assign(this, { title: "", artist: "", album: "", artwork: [] }, init);
  }
}
