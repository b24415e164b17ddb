// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface
import { Event, defineEventFields, initializeEvent } from "../../dom/event.js";
import { freeze } from "../../webidl/intrinsics.js";

const NO_PORTS = freeze([]);

/** @global */
export class MessageEvent extends Event {
  initMessageEvent(type, bubbles, cancelable, data = null, origin = "", lastEventId = "", source = null, ports) {
    initializeEvent(this, type, bubbles, cancelable, { data, origin, lastEventId, source, ports: ports ?? NO_PORTS });
  }
}
defineEventFields(MessageEvent, { data: null, origin: "", lastEventId: "", source: null, ports: NO_PORTS });
