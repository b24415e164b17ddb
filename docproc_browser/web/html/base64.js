// https://html.spec.whatwg.org/multipage/webappapis.html#atob
// Only for dukpy's engine. The newer one has its own, which a lazy global does not replace.
import { host } from "../host.js";

/** @global */
export function btoa(data) {
  return host("utf8.to_base64", `${data}`);
}

/** @global */
export function atob(data) {
  return host("utf8.from_base64", `${data}`, true);
}
