// https://dom.spec.whatwg.org/#concept-cd-replace and https://dom.spec.whatwg.org/#concept-text-split
import { agent } from "../host.js";
import { slice } from "../webidl/intrinsics.js";
import { createText } from "./character-data.js";
import { CDATA_SECTION_NODE, DATA, DOCUMENT, NEXT, PARENT, PREVIOUS, TEXT_NODE, TYPE } from "./fields.js";
import { insert, notifyWatchers, setData } from "./mutation.js";

export const isText = (node) => node?.[TYPE] === TEXT_NODE || node?.[TYPE] === CDATA_SECTION_NODE;

function substringOf(node, offset, count) {
  if (offset > node[DATA].length) throw new DOMException("The offset is past the end of the data", "IndexSizeError");
  return slice(node[DATA], offset, offset + count);
}

export function replaceData(node, offset, count, data) {
  const { length } = substringOf(node, offset, count);
  setData(node, slice(node[DATA], 0, offset) + data + slice(node[DATA], offset + length), offset, length);
}

export function splitText(node, offset) {
  const rest = createText(node[DOCUMENT], substringOf(node, offset, Infinity));
  if (node[PARENT] !== null) {
    insert(node[PARENT], rest, node[NEXT]);
    if (agent.watchers !== null) notifyWatchers("split", node, offset, rest);
  }
  replaceData(node, offset, Infinity, "");
  return rest;
}

/** @partial CharacterData */
export class DataEditing {
  substringData(offset, count) {
    return substringOf(this, offset >>> 0, count >>> 0);
  }
  appendData(data) {
    replaceData(this, this[DATA].length, 0, `${data}`);
  }
  insertData(offset, data) {
    replaceData(this, offset >>> 0, 0, `${data}`);
  }
  deleteData(offset, count) {
    replaceData(this, offset >>> 0, count >>> 0, "");
  }
  replaceData(offset, count, data) {
    replaceData(this, offset >>> 0, count >>> 0, `${data}`);
  }
}

/** @partial Text */
export class TextSplitting {
  splitText(offset) {
    return splitText(this, offset >>> 0);
  }
  get wholeText() {
    let node = this;
    let text = "";
    while (isText(node[PREVIOUS])) node = node[PREVIOUS];
    for (; isText(node); node = node[NEXT]) text += node[DATA];
    return text;
  }
}
