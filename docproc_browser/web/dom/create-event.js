// https://dom.spec.whatwg.org/#dom-document-createevent
import { host, load } from "../host.js";
import { split, toLowerCase } from "../webidl/intrinsics.js";

const INTERFACES = { __proto__: null, events: "Event", htmlevents: "Event", svgevents: "Event" };
INTERFACES.mouseevents = "MouseEvent";
INTERFACES.uievents = "UIEvent";
INTERFACES.keyboardevents = "KeyboardEvent";
const KINDS =
  " BeforeUnload Composition Custom Drag Error Focus HashChange Keyboard Message Mouse PopState Storage Text UI Wheel";
for (const kind of split(KINDS, " ")) INTERFACES[toLowerCase(`${kind}Event`)] = `${kind}Event`;

/** @partial Document */
export class EventCreation {
  createEvent(kind) {
    const name = INTERFACES[toLowerCase(`${kind}`)];
    if (name === undefined) throw new DOMException(`The event type '${kind}' is not supported`, "NotSupportedError");
    // Not the window's: a polyfill of CustomEvent calls this very method.
    const home = host("platform.global_home", name);
    return new (load(home[0])[home[1]])("");
  }
}
