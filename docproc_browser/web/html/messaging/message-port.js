// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging
//
// A channel has two ends, which outlive the ports that hold them: transferring a port hands its end to another realm.
// An end has its `peer`, the messages that wait in a list from `first` to `last`, and `wake` once its holder listens.
import { dispatch } from "../../dom/dispatch.js";
import { EventTarget } from "../../dom/event-target.js";
import { STATE } from "../../dom/fields.js";
import { load } from "../../host.js";
import { illegalConstructor } from "../../webidl/interfaces.js";
import { call, create, defineProperty } from "../../webidl/intrinsics.js";
import { defineEventHandlers, handlerDescriptor } from "../event-handlers.js";
import { queueTask } from "../event-loop.js";
import { MessageEvent } from "./message-event.js";

const cloning = () => load("html/structured-clone.js");

/** Returns one end; the other is its peer. */
export function createEnds() {
  const end = { __proto__: null, peer: null, first: null, last: null, wake: null };
  end.peer = { __proto__: null, peer: end, first: null, last: null, wake: null };
  return end;
}

/** `options` is a list to transfer, or a dictionary with one. */
export function postFrom(end, data, options) {
  const type = typeof data;
  const isPlain =
    options === undefined && (data === null || (type !== "object" && type !== "function" && type !== "symbol"));
  const serialized = isPlain ? null : cloning().serializeWithTransfer(data, options?.transfer ?? options);
  const peer = end?.peer;
  if (!peer) return;
  const message = { __proto__: null, data: isPlain ? data : null, serialized, next: null };
  if (peer.first === null) peer.first = peer.last = message;
  else peer.last = peer.last.next = message;
  peer.wake?.();
}

/** From now on, the end's messages are events at `target`. */
export function listenTo(end, target) {
  if (end === null || end.wake !== null) return;
  const deliver = () => {
    const message = end.first;
    if (end.wake !== wake || message === null) return;
    end.first = message.next;
    const received = message.serialized && cloning().deserializeWithTransfer(message.serialized);
    const event = new MessageEvent("message", received);
    event[STATE].data = received ? received.value : message.data;
    dispatch(target, event);
  };
  const wake = (end.wake = () => queueTask(deliver));
  for (let message = end.first; message !== null; message = message.next) wake();
}

export function closeEnd(end) {
  if (end.peer !== null) end.peer.peer = null;
  end.peer = end.first = null;
}

export function createPort(end) {
  const port = create(MessagePort.prototype);
  port[STATE] = { __proto__: null, end };
  return port;
}

/** @global */
export class MessagePort extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  postMessage(data, options) {
    postFrom(this[STATE].end, data, options);
  }
  start() {
    listenTo(this[STATE].end, this);
  }
  close() {
    if (this[STATE].end !== null) closeEnd(this[STATE].end);
  }
}
defineEventHandlers(MessagePort, "messageerror");

const onMessage = handlerDescriptor("message");
defineProperty(MessagePort.prototype, "onmessage", {
  ...onMessage,
  set(handler) {
    call(onMessage.set, this, handler);
    listenTo(this[STATE].end, this);
  },
});

/** @global */
export class MessageChannel {
  #port1 = createPort(createEnds());
  #port2 = createPort(this.#port1[STATE].end.peer);
  get port1() {
    return this.#port1;
  }
  get port2() {
    return this.#port2;
  }
}
