// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
import { host, realm } from "../../host.js";
import { arrayFrom, window } from "../../webidl/intrinsics.js";
import { callingRealm, queueTask } from "../event-loop.js";
import { fireMessage } from "../messaging/message-event.js";
import { serializeWithTransfer } from "../structured-clone.js";
import { windowFor } from "./window-proxy.js";

export function postMessageTo(navigable, sender, message, options = {}, transfer = []) {
  const isDictionary = typeof options === "object" && options !== null;
  const target = `${(isDictionary ? options.targetOrigin : options) ?? "/"}`;
  const origin = target === "*" ? target : target === "/" ? sender.origin : host("url.parts", target)?.origin;
  if (origin === undefined) throw new DOMException(`'${target}' is not a valid target origin`, "SyntaxError");
  const serialized = serializeWithTransfer(message, arrayFrom((isDictionary ? options.transfer : transfer) ?? []));
  queueTask(() => {
    const receiver = navigable.realm;
    if (receiver.closed || (origin !== "*" && origin !== receiver.origin)) return;
    receiver.load("html/frames/post-message.js").deliverMessage(serialized, sender);
  });
}

export function deliverMessage(serialized, sender) {
  fireMessage(window, serialized, sender.origin, windowFor(sender.navigable));
}

/** @global */
export function postMessage(message, options, transfer) {
  postMessageTo(realm.navigable, callingRealm(), message, options, transfer);
}
