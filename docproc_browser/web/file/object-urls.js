// https://w3c.github.io/FileAPI/#url
import { randomUuid } from "../crypto/random.js";
import { STATE } from "../dom/fields.js";
import { host, realm } from "../host.js";
import { interfaceOf } from "../webidl/buffers.js";
import { bytesOfBlob } from "./blob.js";

export function createObjectUrl(blob) {
  const url = `blob:${realm.origin}/${randomUuid()}`;
  if (interfaceOf(blob) === "MediaSource") return url; // nothing plays it
  const bytes = bytesOfBlob(blob);
  host("fetch.add_object_url", url, blob[STATE].type, bytes);
  return url;
}

export function revokeObjectUrl(url) {
  host("fetch.revoke_object_url", url);
}
