// https://fetch.spec.whatwg.org/#body-mixin
//
// Besides its `body`, a request or response has `isUsed`, and a `stream` once the page has given or asked for one.
import { STATE } from "../dom/fields.js";
import { host, load } from "../host.js";
import { parseJson, slice, then } from "../webidl/intrinsics.js";

const streams = () => load("fetch/body-streams.js");
const conversions = () => load("fetch/body-conversions.js");

export function checkUsable(message) {
  if (message.isUsed || (message.stream && streams().isUnusable(message.stream))) {
    throw new TypeError("The body has already been read");
  }
}

function consume(message, convert) {
  return new Promise((resolve) => {
    checkUsable(message);
    if (message.stream) return resolve(then(streams().readWhole(message.stream), convert));
    if (message.isFetched && message.signal?.aborted) throw message.signal.reason;
    message.isUsed = message.body !== null;
    return resolve(convert(message.body ?? ""));
  });
}

function toText(body) {
  const text = typeof body === "string" ? body : host("utf8.decode", body);
  return text[0] === "\ufeff" ? slice(text, 1) : text;
}

/** A copy of a request or response, whose body can be read apart. */
export function cloneMessage(message) {
  checkUsable(message);
  const copy = { __proto__: null, ...message, headers: [...message.headers], headersObject: null };
  if (message.stream) [message.stream, copy.stream] = message.stream.tee();
  return copy;
}

export class Body {
  get headers() {
    const message = this[STATE];
    return (message.headersObject ??= load("fetch/headers.js").wrapHeaders(message.headers, !!message.isFetched));
  }
  get body() {
    const message = this[STATE];
    return message.stream ?? (message.body === null ? null : (message.stream = streams().streamOf(message)));
  }
  get bodyUsed() {
    const { isUsed, stream } = this[STATE];
    return !!(isUsed || stream?.[STATE].isDisturbed);
  }
  text() {
    return consume(this[STATE], toText);
  }
  json() {
    return consume(this[STATE], (body) => parseJson(toText(body)));
  }
  bytes() {
    return consume(this[STATE], conversions().copyBytes);
  }
  arrayBuffer() {
    return consume(this[STATE], (body) => conversions().copyBytes(body).buffer);
  }
  blob() {
    return consume(this[STATE], (body) => conversions().toBlob(body, this[STATE].headers));
  }
  formData() {
    return consume(this[STATE], (body) => conversions().toFormData(body, this[STATE].headers));
  }
}
