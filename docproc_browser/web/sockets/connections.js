// Sockets and event streams are recorded, and then fail as they would without a network.
import { dispatch, fireEvent } from "../dom/dispatch.js";
import { EventTarget } from "../dom/event-target.js";
import { Event, defineEventFields } from "../dom/event.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { queueTask } from "../html/event-loop.js";
import { resolveUrl } from "../html/urls.js";
import { observe } from "../record/observe.js";
import { defineConstants, defineFixedValues } from "../webidl/interfaces.js";

// Long enough that a page which tries again at once does so only a few times.
const FAILURE_DELAY = 100;
const ABNORMAL_CLOSURE = 1006;
const SOCKET_STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const SOURCE_STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };

function invalidUrl(url) {
  return new DOMException(`The URL '${url}' is invalid.`, "SyntaxError");
}

/** @global */
export class CloseEvent extends Event {}
defineEventFields(CloseEvent, { wasClean: false, code: 0, reason: "" });

/** https://websockets.spec.whatwg.org/#the-websocket-interface @global */
export class WebSocket extends EventTarget {
  #url;
  #readyState = SOCKET_STATES.CONNECTING;
  constructor(url) {
    super();
    this.#url = resolveUrl(url)?.replace(/^http/, "ws") ?? "";
    if (!/^wss?:[^#]*$/.test(this.#url)) throw invalidUrl(url);
    observe(this.#url, "socket");
    queueTask(() => {
      this.#readyState = SOCKET_STATES.CLOSED;
      fireEvent(this, "error");
      dispatch(this, new CloseEvent("close", { code: ABNORMAL_CLOSURE }));
    }, FAILURE_DELAY);
  }
  get url() {
    return this.#url;
  }
  get readyState() {
    return this.#readyState;
  }
  send(_data) {}
  close() {
    if (this.#readyState === SOCKET_STATES.CONNECTING) this.#readyState = SOCKET_STATES.CLOSING;
  }
}
defineFixedValues(WebSocket, { bufferedAmount: 0, extensions: "", protocol: "" });
WebSocket.prototype.binaryType = "blob";
defineConstants(WebSocket, SOCKET_STATES);
defineEventHandlers(WebSocket, "open message error close");

/** https://html.spec.whatwg.org/multipage/server-sent-events.html#the-eventsource-interface @global */
export class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #failure;
  constructor(url, options = undefined) {
    super();
    this.#url = resolveUrl(url);
    if (this.#url === null) throw invalidUrl(url);
    this.#withCredentials = !!options?.withCredentials;
    observe(this.#url, "socket");
    this.#failure = queueTask(() => {
      this.#failure.callback = null;
      fireEvent(this, "error");
    }, FAILURE_DELAY);
  }
  get url() {
    return this.#url;
  }
  get withCredentials() {
    return this.#withCredentials;
  }
  get readyState() {
    return this.#failure.callback === null ? SOURCE_STATES.CLOSED : SOURCE_STATES.CONNECTING;
  }
  close() {
    this.#failure.callback = null;
  }
}
defineConstants(EventSource, SOURCE_STATES);
defineEventHandlers(EventSource, "open message error");
