// Notes the addresses that a page goes for.
import { STATE } from "../dom/fields.js";
import { host, loop, realm } from "../host.js";

/** `url` is absolute, or null. schemas/snapshot.proto lists the kinds. */
export function observe(url, kind, method = "GET", text = "") {
  const { navigable } = realm;
  if (url === null || !navigable.joinsRecord) return;
  const frame = navigable.isTop ? "" : navigable.realm.document[STATE].url;
  host("results.observe", url, kind, method, frame, loop.cause, text);
}
