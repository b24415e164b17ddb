// parent, top and the like. https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigating-related-browsing-contexts
import { load, realm } from "../../host.js";
import { window } from "../../webidl/intrinsics.js";

const proxies = () => load("html/frames/window-proxy.js");

/** @partial Window */
export class WindowRelations {
  get parent() {
    const { parent } = realm.navigable;
    return parent === null ? window : proxies().windowFor(parent);
  }
  get top() {
    const { navigable } = realm;
    return navigable.parent === null ? window : proxies().windowFor(load("html/frames/navigable.js").topOf(navigable));
  }
  set top(_ignored) {}
  get opener() {
    const { isTop, parent, owner } = realm.navigable;
    return isTop || parent !== null ? null : proxies().windowFor(owner.navigable);
  }
  get frameElement() {
    const { element, owner } = realm.navigable;
    return element && owner.origin === realm.origin ? element : null;
  }
  get length() {
    return realm.frames.length === 0 ? 0 : proxies().childWindow(realm.navigable, "length");
  }
  get name() {
    return realm.navigable.name;
  }
  set name(value) {
    realm.navigable.name = `${value}`;
  }
  get closed() {
    return realm.closed || !!realm.navigable.isClosed;
  }
  get event() {
    return load("main.js").currentEvent;
  }
}
