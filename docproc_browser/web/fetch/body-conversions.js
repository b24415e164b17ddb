// A body as something other than text. https://fetch.spec.whatwg.org/#body-mixin
import { STATE } from "../dom/fields.js";
import { host, load } from "../host.js";
import { toBytes } from "../webidl/buffers.js";
import { getHeader } from "./header-list.js";

export function copyBytes(body) {
  return typeof body === "string" ? toBytes(body) : new Uint8Array(body);
}

export function toBlob(body, headers) {
  const type = (getHeader(headers, "content-type") ?? "").toLowerCase().replace(/\s*;\s*/g, ";");
  return load("file/blob.js").createBlob(toBytes(body), type);
}

export function toFormData(body, headers) {
  const type = getHeader(headers, "content-type") ?? "";
  const form = new (load("xhr/form-data.js").FormData)();
  if (/^application\/x-www-form-urlencoded/i.test(type)) {
    form[STATE] = host("utf8.parse_form", host("utf8.decode", toBytes(body)));
  } else {
    form[STATE] = load("xhr/multipart.js").parseMultipart(toBytes(body), type);
  }
  return form;
}
