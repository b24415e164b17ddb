// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
import { hasAnyListener } from "../dom/dispatch.js";
import { EventTarget } from "../dom/event-target.js";
import { STATE } from "../dom/fields.js";
import { findElementById } from "../dom/traversal.js";
import { host, load, realm } from "../host.js";
import { defineValue, illegalConstructor } from "../webidl/interfaces.js";
import {
  assign,
  call,
  defineProperty,
  getOwnPropertyDescriptor,
  hasOwn,
  includes,
  setPrototypeOf,
  slice,
  window,
} from "../webidl/intrinsics.js";
import { GLOBAL_EVENTS, handlerDescriptor, isWindowEvent } from "./event-handlers.js";
import { clearTimeout, setInterval, setTimeout } from "./timers.js";

/** @global */
export class Window extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  // In a browser the lazy globals are the window's own properties.
  hasOwnProperty(name) {
    return hasOwn(this, name) || (this === window && typeof name === "string" && host("platform.is_global", name));
  }
}

export function installWindow(finder) {
  setPrototypeOf(finder, EventTarget.prototype);
  setPrototypeOf(Window.prototype, finder);
  setPrototypeOf(window, Window.prototype);
  delete window[Symbol.toStringTag];
  delete window.performance; // the engine's own reads the real clock
  assign(window, {
    window,
    self: window,
    frames: window,
    setTimeout,
    setInterval,
    clearTimeout,
    clearInterval: clearTimeout,
  });
  defineProperty(window, "onload", handlerDescriptor("load"));
}

/** `home` is the file and export that the linker found, and whether the global is a member of that class. */
function describeGlobal(name, home) {
  const exported = load(home[0])[home[1]];
  const { value, get, set } = home[2]
    ? getOwnPropertyDescriptor(exported.prototype, name)
    : { value: exported, get: undefined, set: undefined };
  // One that is undefined does not exist in this realm, as `caches` outside secure contexts.
  if (get === undefined) return value === undefined ? null : describeLazyValue(name, value);
  return {
    __proto__: null,
    get: () => call(get, window),
    set: (replacement) => (set ? call(set, window, replacement) : defineValue(window, name, replacement)),
    configurable: true,
  };
}

/** An accessor until first used, because strict code can assign to no inherited value by its bare name. */
function describeLazyValue(name, value) {
  return {
    __proto__: null,
    get() {
      if (!hasOwn(window, name))
        defineProperty(window, name, { __proto__: null, value, writable: true, configurable: true });
      return value;
    },
    set(replacement) {
      defineValue(this, name, replacement);
    },
    configurable: true,
  };
}

/** Called for a name that the window lacks. Returns a property descriptor, or null. */
export function findGlobal(name, home) {
  let descriptor = null;
  if (home !== null) {
    if (realm.isExposed === null || realm.isExposed(name)) descriptor = describeGlobal(name, home);
  } else if (name[0] === "o" && name[1] === "n") {
    const type = slice(name, 2);
    if (isWindowEvent(type) || includes(` ${GLOBAL_EVENTS} `, ` ${type} `)) descriptor = handlerDescriptor(type);
  }
  // Not on the window itself: the engine may be in the middle of adding that very property.
  if (descriptor !== null) defineProperty(Window.prototype, name, descriptor);
  return descriptor ?? findNamedObject(name);
}

const missedInRehearsal = { __proto__: null };

/** Whether what libraries did not find before the page existed, names and handlers, is not on the page either. */
export function missesStillHold() {
  for (const name in missedInRehearsal) if (findNamedObject(name) !== null) return false;
  return realm.document[STATE].named === undefined && !hasAnyListener(window);
}

/** https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object */
function findNamedObject(name) {
  const { document } = realm;
  if (realm.isRehearsing) missedInRehearsal[name] = true;
  if (document === null || realm.isRehearsing) return null;
  const value =
    (realm.frames.length > 0 ? load("html/frames/window-proxy.js").childWindow(realm.navigable, name) : null) ??
    (document[STATE].named?.[name] ? load("html/named-elements.js").namedValue(document, name) : null) ??
    findElementById(document, name);
  return value === null ? null : { __proto__: null, value };
}

/** Makes lazy globals the window's own before a script runs, so that its `var URL = window.URL` finds them. */
export function prepareForScript(redeclared, usesRegExpStatics) {
  if (usesRegExpStatics) load("legacy/regexp-statics.js");
  for (let i = 0; i < redeclared.length; i++) {
    const name = redeclared[i];
    if (hasOwn(window, name) || realm.isExposed?.(name) === false) continue;
    defineProperty(window, name, {
      __proto__: null,
      get: () => Window.prototype[name],
      set(value) {
        const inherited = (name in Window.prototype && getOwnPropertyDescriptor(Window.prototype, name)) || null;
        if (inherited?.set) call(inherited.set, window, value);
        else defineValue(window, name, value);
      },
      configurable: true,
    });
  }
}
