// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
import { dispatch } from "../../dom/dispatch.js";
import { EventTarget } from "../../dom/event-target.js";
import { agent, realm } from "../../host.js";
import { defineEventHandlers } from "../event-handlers.js";
import { queueTask } from "../event-loop.js";
import { deserializeWithTransfer, serializeWithTransfer } from "../structured-clone.js";
import { MessageEvent } from "./message-event.js";

/** By name, the set of functions through which the origin's open channels receive. */
const receiversByName = (agent.broadcastReceivers ??= { __proto__: null });

/** @global */
export class BroadcastChannel extends EventTarget {
  #name;
  #receivers;
  #receive = (serialized) =>
    queueTask(() => {
      if (!this.#receivers.has(this.#receive)) return;
      const data = deserializeWithTransfer(serialized).value;
      dispatch(this, new MessageEvent("message", { data, origin: realm.origin }));
    });
  constructor(name) {
    super();
    this.#name = `${name}`;
    this.#receivers = (receiversByName[this.#name] ??= new Set()).add(this.#receive);
  }
  get name() {
    return this.#name;
  }
  postMessage(message) {
    if (!this.#receivers.has(this.#receive)) throw new DOMException("The channel is closed.", "InvalidStateError");
    const serialized = serializeWithTransfer(message);
    for (const receive of this.#receivers) if (receive !== this.#receive) receive(serialized);
  }
  close() {
    this.#receivers.delete(this.#receive);
  }
}
defineEventHandlers(BroadcastChannel, "message messageerror");
