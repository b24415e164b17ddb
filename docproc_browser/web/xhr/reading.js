// https://xhr.spec.whatwg.org/#xmlhttprequest-response
import { getHeader, sortAndCombine } from "../fetch/header-list.js";
import { host, load, realm } from "../host.js";
import { exec, parseJson, slice, split, toLowerCase, trim } from "../webidl/intrinsics.js";
import { DONE, LOADING, invalidState } from "./xml-http-request.js";

const CHARSET = /;\s*charset\s*=\s*["']?([\w:.-]+)/i;
const DECLARED_IN_XML = /^<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)/;
const DECLARED_IN_HTML = /<meta[^>]*charset\s*=\s*["']?([\w:.-]+)/i;
const PRESCAN_LENGTH = 1024;

const bytesOf = ({ response }) => load("webidl/buffers.js").toBytes(response.body ?? "");

export function responseHeader({ response }, name) {
  return response && getHeader(response.headers, toLowerCase(name));
}

export function allResponseHeaders({ response }) {
  let lines = "";
  for (const pair of sortAndCombine(response?.headers ?? [])) lines += `${pair[0]}: ${pair[1]}\r\n`;
  return lines;
}

function essenceOf(state) {
  return toLowerCase(trim(split(state.overrideType ?? responseHeader(state, "content-type") ?? "text/xml", ";")[0]));
}

function isXml(essence) {
  return essence === "text/xml" || essence === "application/xml" || essence.endsWith("+xml");
}

function labelOf(state) {
  const declared =
    exec(CHARSET, state.overrideType ?? "") ?? exec(CHARSET, responseHeader(state, "content-type") ?? "");
  if (declared !== null) return declared[1];
  // A body that is valid UTF-8 is hardly anything else.
  const { body } = state.response;
  if (typeof body === "string" || state.responseType === "text") return "utf-8";
  const start = host("utf8.to_binary_string", body.subarray(0, PRESCAN_LENGTH));
  if (isXml(essenceOf(state))) return exec(DECLARED_IN_XML, start)?.[1] ?? "utf-8";
  return (state.responseType === "document" && exec(DECLARED_IN_HTML, start)?.[1]) || "utf-8";
}

function decode(state, label) {
  const { body } = state.response;
  if (typeof body !== "string" || toLowerCase(label) !== "utf-8") return host("encoding.decode", bytesOf(state), label);
  return body[0] === "\ufeff" ? slice(body, 1) : body;
}

function textOf(state) {
  const { response } = state;
  return state.readyState < LOADING || !response?.body ? "" : (response.text ??= decode(state, labelOf(state)));
}

function parseDocument(state) {
  const essence = essenceOf(state);
  const { url } = state.response;
  if (realm.document === null) return null;
  if (isXml(essence)) return load("xml/parsing.js").parseXmlDocument(textOf(state), essence, url);
  const isHtml = essence === "text/html" && state.responseType === "document";
  return isHtml ? load("xml/parsing.js").parseHtmlDocument(textOf(state), url) : null;
}

const CONVERSIONS = {
  __proto__: null,
  "": parseDocument,
  document: parseDocument,
  arraybuffer: (state) => bytesOf(state).buffer,
  blob: (state) => load("file/blob.js").createBlob(bytesOf(state), essenceOf(state)),
  json(state) {
    try {
      return parseJson(decode(state, "utf-8"));
    } catch {
      return null;
    }
  },
};

function objectOf(state) {
  const { response } = state;
  if (state.readyState !== DONE || response === null) return null;
  if (response.object === undefined) response.object = CONVERSIONS[state.responseType](state);
  return response.object;
}

function checkType({ responseType }, allowed) {
  if (responseType === "" || responseType === allowed) return;
  throw invalidState(`The value is only accessible if the object's 'responseType' is '' or '${allowed}'.`);
}

export function responseOf(state) {
  return state.responseType === "" || state.responseType === "text" ? textOf(state) : objectOf(state);
}

export function responseTextOf(state) {
  checkType(state, "text");
  return textOf(state);
}

export function responseXmlOf(state) {
  checkType(state, "document");
  return objectOf(state);
}
