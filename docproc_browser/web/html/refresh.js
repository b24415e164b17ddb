// https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
import { ATTRIBUTES, DOCUMENT, STATE } from "../dom/fields.js";
import { realm } from "../host.js";
import { queueTask } from "./event-loop.js";
import { navigate } from "./navigation.js";
import { resolveUrl } from "./urls.js";

const REFRESH = /^\s*(\d+|(?=\.))[\d.]*(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

/** Only a frame moves on. The top document stays, and the links extractor reads its refresh from the markup. */
export function scheduleRefresh(meta) {
  const document = meta[DOCUMENT];
  const state = document[STATE];
  if (document !== realm.document || realm.navigable.isTop || state.willRefresh) return;
  const found = REFRESH.exec(meta[ATTRIBUTES].content ?? "");
  const url = found && resolveUrl(found[2] ?? found[3] ?? found[4], document);
  if (url === null || url.startsWith("javascript:")) return;
  state.willRefresh = true;
  // Loading the same document again would add nothing to the record.
  if (url === state.url) return;
  queueTask(() => realm.document === document && navigate(realm.navigable, url, { replaces: true }), found[1] * 1000);
}
