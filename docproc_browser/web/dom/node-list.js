// https://dom.spec.whatwg.org/#interface-nodelist
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";
import { FIRST, LAST, NEXT, PREVIOUS, STATE, extrasOf } from "./fields.js";

const LENGTH = Symbol("length");

/** @global */
export class NodeList extends Unconstructible {
  get length() {
    return this[LENGTH] ?? this[STATE].length();
  }
  item(index) {
    return this[index >>> 0] ?? null;
  }
}
makeIterable(NodeList, true);

export function createStaticList(nodes) {
  const list = create(NodeList.prototype);
  list[LENGTH] = nodes.length;
  for (let i = 0; i < nodes.length; i++) list[i] = nodes[i];
  return list;
}

/** Remembers the count and the last place read, so that loops over a changing list stay linear. */
class ChildCursor {
  count = 0;
  index = 0;
  node = null;
  constructor(parent) {
    this.parent = parent;
    for (let child = parent[FIRST]; child !== null; child = child[NEXT]) this.count++;
  }
  changed(difference) {
    this.count += difference;
    this.node = null;
  }
  length() {
    return this.count;
  }
  item(wanted) {
    if (wanted >= this.count) return null;
    let { index, node } = this;
    if (node === null || wanted === 0 || wanted === this.count - 1) {
      index = wanted < this.count / 2 ? 0 : this.count - 1;
      node = this.parent[index === 0 ? FIRST : LAST];
    }
    for (; index < wanted; index++) node = node[NEXT];
    for (; index > wanted; index--) node = node[PREVIOUS];
    this.index = index;
    return (this.node = node);
  }
}

export function createChildList(parent) {
  return createIndexed(NodeList, (extrasOf(parent).childCursor = new ChildCursor(parent)));
}
