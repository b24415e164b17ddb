// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging
//
// A channel has two ends, which outlive the ports that hold them: transferring a port hands its end to another realm.
// An end has its `peer`, the messages that wait in a list from `first` to `last`, and once its holder listens, that
// `realm` and its `deliver` function. The peer may be another origin's, so no page may get hold of an end.
import { EventTarget } from "../../dom/event-target.js";
import { agent, load, realm } from "../../host.js";
import { illegalConstructor } from "../../webidl/interfaces.js";
import { call, create, defineProperty, weakGet, weakSet } from "../../webidl/intrinsics.js";
import { defineEventHandlers, handlerDescriptor } from "../event-handlers.js";
import { queueTask } from "../event-loop.js";
import { fireMessage } from "./message-event.js";

const portEnds = (agent.portEnds ??= new WeakMap());

/** Null once the port has been transferred. */
const endOf = (port) => weakGet(portEnds, port);

function createEnd(peer) {
  return { __proto__: null, peer, first: null, last: null, realm: null, deliver: null };
}

/** Returns one end; the other is its peer. */
export function createEnds() {
  const end = createEnd(null);
  end.peer = createEnd(end);
  return end;
}

function queueDelivery(end) {
  queueTask(end.deliver).realm = end.realm; // it arrives even if the sender has closed since
}

/** `options` is a list to transfer, or a dictionary with one. */
export function postFrom(end, data, options) {
  const isPlain = options === undefined && Object(data) !== data && typeof data !== "symbol";
  const serialized = isPlain
    ? { __proto__: null, value: data, ports: null }
    : load("html/structured-clone.js").serializeWithTransfer(data, options?.transfer ?? options);
  const peer = end?.peer;
  if (!peer) return;
  const message = { __proto__: null, serialized, next: null };
  if (peer.first === null) peer.first = peer.last = message;
  else peer.last = peer.last.next = message;
  if (peer.deliver !== null) queueDelivery(peer);
}

/** From now on, the end's messages are events at `target`. */
export function listenTo(end, target) {
  if (end === null || end.deliver !== null) return;
  end.realm = realm;
  end.deliver = function deliver() {
    const message = end.first;
    if (end.deliver !== deliver || message === null) return;
    end.first = message.next;
    fireMessage(target, message.serialized);
  };
  for (let message = end.first; message !== null; message = message.next) queueDelivery(end);
}

export function closeEnd(end) {
  if (end.peer !== null) end.peer.peer = null;
  end.peer = end.first = null;
}

export function createPort(end) {
  const port = create(MessagePort.prototype);
  weakSet(portEnds, port, end);
  return port;
}

/** @global */
export class MessagePort extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  postMessage(data, options) {
    postFrom(endOf(this), data, options);
  }
  start() {
    listenTo(endOf(this), this);
  }
  close() {
    if (endOf(this) !== null) closeEnd(endOf(this));
  }
}
defineEventHandlers(MessagePort, "messageerror");

const onMessage = handlerDescriptor("message");
defineProperty(MessagePort.prototype, "onmessage", {
  ...onMessage,
  set(handler) {
    call(onMessage.set, this, handler);
    listenTo(endOf(this), this);
  },
});

/** @global */
export class MessageChannel {
  #port1 = createPort(createEnds());
  #port2 = createPort(endOf(this.#port1).peer);
  get port1() {
    return this.#port1;
  }
  get port2() {
    return this.#port2;
  }
}
