// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface
import { dispatch } from "../../dom/dispatch.js";
import { Event, defineEventFields, initializeEvent } from "../../dom/event.js";
import { STATE } from "../../dom/fields.js";
import { load } from "../../host.js";
import { freeze } from "../../webidl/intrinsics.js";

const NO_PORTS = freeze([]);

/** @global */
export class MessageEvent extends Event {
  initMessageEvent(type, bubbles, cancelable, data = null, origin = "", lastEventId = "", source = null, ports) {
    initializeEvent(this, type, bubbles, cancelable, { data, origin, lastEventId, source, ports: ports ?? NO_PORTS });
  }
}
defineEventFields(MessageEvent, { data: null, origin: "", lastEventId: "", source: null, ports: NO_PORTS });

/** A primitive may come as a `value` with null `ports`, which spares loading the means to clone. */
export function fireMessage(target, serialized, origin = "", source = null) {
  let type = "message";
  let received = { value: null, ports: null };
  try {
    received =
      serialized.ports === null ? serialized : load("html/structured-clone.js").deserializeWithTransfer(serialized);
  } catch {
    type = "messageerror";
  }
  const event = new MessageEvent(type, { origin, source, ports: received.ports ?? NO_PORTS });
  event[STATE].data = received.value; // which may be undefined
  dispatch(target, event);
}
