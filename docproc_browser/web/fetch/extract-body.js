// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
import { STATE } from "../dom/fields.js";
import { load } from "../host.js";
import { interfaceOf, isBufferSource, viewOf } from "../webidl/buffers.js";
import { push } from "../webidl/intrinsics.js";
import { getHeader } from "./header-list.js";

function extract(source) {
  if (isBufferSource(source)) return { body: new Uint8Array(viewOf(source)), type: "" };
  switch (source[STATE] && interfaceOf(source)) {
    case "Blob":
    case "File":
      return { body: source[STATE].bytes, type: source[STATE].type };
    case "FormData":
      return load("xhr/multipart.js").encodeMultipart(source[STATE]);
    case "URLSearchParams":
      return { body: `${source}`, type: "application/x-www-form-urlencoded;charset=UTF-8" };
    case "ReadableStream":
      if (load("fetch/body-streams.js").isUnusable(source)) throw new TypeError("The stream is locked or disturbed");
      return { body: null, stream: source, type: "" };
    default:
      return { body: `${source}`.toWellFormed(), type: "text/plain;charset=UTF-8" };
  }
}

/** Gives a request or response its body, and a Content-Type if it has none. */
export function setBody(message, source, defaultType = undefined) {
  const { body, stream, type } = extract(source);
  message.body = body;
  message.stream = stream;
  if (type !== "" && getHeader(message.headers, "content-type") === null) {
    push(message.headers, ["content-type", defaultType ?? type]);
  }
}
