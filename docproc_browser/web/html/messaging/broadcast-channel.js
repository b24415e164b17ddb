// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
import { EventTarget } from "../../dom/event-target.js";
import { agent, realm } from "../../host.js";
import { defineEventHandlers } from "../event-handlers.js";
import { queueTask } from "../event-loop.js";
import { serializeWithTransfer } from "../structured-clone.js";
import { fireMessage } from "./message-event.js";

/** By name, the set of functions through which the origin's open channels receive. */
const receiversByName = (agent.broadcastReceivers ??= { __proto__: null });

/** @global */
export class BroadcastChannel extends EventTarget {
  #name;
  #receivers;
  #receive = (serialized) =>
    void queueTask(() => {
      if (this.#receivers.has(this.#receive)) fireMessage(this, serialized, realm.origin);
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
