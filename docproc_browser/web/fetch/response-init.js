// The responses that pages make. https://fetch.spec.whatwg.org/#initialize-a-response
import { stringifyJson } from "../webidl/intrinsics.js";
import { setBody } from "./extract-body.js";
import { requestUrl } from "./fetch.js";
import { toHeaderList } from "./header-list.js";
import { createResponse } from "./network.js";

const NULL_BODY_STATUSES = [204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

export function buildResponse(body, init, type = undefined) {
  const { status = 200, statusText = "", headers = [] } = init ?? {};
  const response = createResponse("default");
  response.status = status & 0xffff;
  response.statusText = `${statusText}`;
  if (response.status < 200 || response.status > 599)
    throw new RangeError(`The status ${status} is outside [200, 599]`);
  response.headers = toHeaderList(headers);
  if (body === null) return response;
  if (NULL_BODY_STATUSES.includes(response.status)) throw new TypeError("A response of this status cannot have a body");
  setBody(response, body, type);
  return response;
}

export function buildJsonResponse(data, init) {
  const json = stringifyJson(data);
  if (json === undefined) throw new TypeError("The data is not JSON serializable");
  return buildResponse(json, init, "application/json");
}

export function buildRedirect(url, status) {
  if (!REDIRECT_STATUSES.includes(+status)) throw new RangeError("Invalid status code");
  return buildResponse(null, { status, headers: [["location", requestUrl(url)]] });
}
