// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
import { STATE } from "../dom/fields.js";
import { createFile } from "../file/blob.js";
import { host } from "../host.js";
import { concatenate } from "../webidl/buffers.js";
import { exec, push } from "../webidl/intrinsics.js";

// The same every time, so that a recorded request is found again.
const BOUNDARY = "----WebKitFormBoundaryq7Xk2mVd9RbT4wLc";
const ESCAPES = { __proto__: null, "\n": "%0A", "\r": "%0D", '"': "%22" };

const withCrLf = (text) => text.replace(/\r\n?|\n/g, "\r\n");
const quote = (text) => `"${text.replace(/[\n\r"]/g, (found) => ESCAPES[found])}"`;

export function encodeMultipart(entries) {
  const parts = [];
  for (const { 0: name, 1: value } of entries) {
    push(parts, `--${BOUNDARY}\r\nContent-Disposition: form-data; name=${quote(withCrLf(name))}`);
    if (typeof value === "string") {
      push(parts, `\r\n\r\n${withCrLf(value)}\r\n`);
    } else {
      const { name: filename, type, bytes } = value[STATE];
      const head = `; filename=${quote(filename)}\r\nContent-Type: ${type || "application/octet-stream"}\r\n\r\n`;
      push(parts, head, bytes, "\r\n");
    }
  }
  push(parts, `--${BOUNDARY}--\r\n`);
  return { body: concatenate(parts), type: `multipart/form-data; boundary=${BOUNDARY}` };
}

function parsePart(head, content) {
  const name = exec(/^content-disposition:.*?;\s*name="(.*?)"/im, head)?.[1];
  if (name === undefined) throw new TypeError("A part of the form data has no name");
  const filename = exec(/;\s*filename="(.*?)"/i, head)?.[1];
  if (filename === undefined) return [name, host("utf8.decode", content)];
  const type = exec(/^content-type:\s*(.*)/im, head)?.[1] ?? "text/plain";
  return [name, createFile(content, type, filename)];
}

export function parseMultipart(bytes, type) {
  const boundary = exec(/^multipart\/form-data.*;\s*boundary="?([^";]+)/i, type)?.[1];
  if (boundary === undefined) throw new TypeError("The body is not form data");
  const text = host("utf8.to_binary_string", bytes);
  const delimiter = `--${boundary}`;
  const entries = [];
  for (let start = text.indexOf(delimiter) + delimiter.length; !text.startsWith("--", start);) {
    const headEnd = text.indexOf("\r\n\r\n", start);
    const end = text.indexOf(`\r\n${delimiter}`, headEnd);
    if (headEnd < 0 || end < 0) throw new TypeError("The form data is cut short");
    push(entries, parsePart(host("utf8.decode", bytes.subarray(start, headEnd)), bytes.subarray(headEnd + 4, end)));
    start = end + 2 + delimiter.length;
  }
  return entries;
}
