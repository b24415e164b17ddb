// How one realm sees another's window. https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginproperties-(-o-)
import { ATTRIBUTES } from "../../dom/fields.js";
import { precedes, rootOf } from "../../dom/traversal.js";
import { load, realm } from "../../host.js";
import { ensureRealm, rootNavigable, runIn, searchNavigables, topOf } from "./navigable.js";

let crossOriginWindows = null; // a chain of { navigable, proxy, next }, which no page can intercept as it could a Map

/** The window itself within an origin; otherwise the little that the same-origin rule leaves of it. */
export function windowFor(navigable) {
  const other = ensureRealm(navigable);
  if (other === null) return null;
  if (other.origin === realm.origin) return other.window;
  for (let known = crossOriginWindows; known !== null; known = known.next)
    if (known.navigable === navigable) return known.proxy;
  crossOriginWindows = { navigable, proxy: createCrossOriginWindow(navigable), next: crossOriginWindows };
  return crossOriginWindows.proxy;
}

export function realmOf(window) {
  return searchNavigables(rootNavigable(), (navigable) => navigable.realm?.window === window)?.realm;
}

/** Runs in the realm that owns the frames. They count in tree order, without pop-ups and those in shadow trees. */
export function childNavigable(key) {
  const { frames } = realm;
  let count = 0;
  for (let i = 0; i < frames.length; i++) {
    const { element, name } = frames[i];
    if (element === null || rootOf(element) !== realm.document) continue;
    let index = 0;
    for (let j = 0; j < frames.length; j++) {
      const other = frames[j].element;
      if (j !== i && other !== null && rootOf(other) === realm.document && precedes(other, element)) index++;
    }
    if (key === `${index}` || (key !== "" && key === (name || element[ATTRIBUTES].name))) return frames[i];
    count++;
  }
  return key === "length" ? count : null;
}

export function childWindow(navigable, key) {
  const child = runIn(navigable.realm, "html/frames/window-proxy.js", "childNavigable", key);
  return typeof child === "number" ? child : child && windowFor(child);
}

function restricted(members, findOther) {
  const blocked = () => {
    throw new DOMException(
      `Blocked a frame with origin "${realm.origin}" from accessing a cross-origin frame`,
      "SecurityError",
    );
  };
  return new Proxy(Object.create(null), {
    __proto__: null,
    get(_target, key) {
      if (key in members) return members[key];
      return typeof key === "symbol" || key === "then" ? undefined : (findOther(key) ?? blocked());
    },
    set: (_target, key, value) => (key === "location" || key === "href" ? Reflect.set(members, key, value) : blocked()),
    has: (_target, key) => key in members || blocked(),
    defineProperty: blocked,
    deleteProperty: blocked,
  });
}

function createCrossOriginWindow(navigable) {
  const go = (url) => load("html/navigation.js").navigateByScript(navigable, `${url}`, false);
  const location = restricted(
    {
      __proto__: null,
      replace: go,
      get href() {
        return location.unreadable;
      },
      set href(url) {
        go(url);
      },
    },
    () => null,
  );
  const members = {
    __proto__: null,
    get location() {
      return location;
    },
    set location(url) {
      go(url);
    },
    get closed() {
      return !!navigable.isClosed;
    },
    get parent() {
      return windowFor(navigable.parent ?? navigable);
    },
    get top() {
      return windowFor(topOf(navigable));
    },
    get opener() {
      return navigable.isTop || navigable.parent ? null : windowFor(navigable.owner.navigable);
    },
    postMessage: (...args) => load("html/frames/post-message.js").postMessageTo(navigable, realm, ...args),
    close() {},
    focus() {},
    blur() {},
  };
  const proxy = restricted(members, (key) => childWindow(navigable, key));
  members.window = members.self = members.frames = proxy;
  return proxy;
}
