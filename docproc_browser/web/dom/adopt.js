// https://dom.spec.whatwg.org/#concept-node-adopt
import { DOCUMENT, EXTRAS, PRISTINE, SHADOW } from "./fields.js";
import { following } from "./traversal.js";

/** Moves a node that has no parent to another document. Visiting it builds it, since the native tree stays behind. */
export function adopt(root, document) {
  const nodes = [];
  for (let node = root; node !== null; node = following(node, root)) nodes.push(node);
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const old = node[DOCUMENT];
    node[DOCUMENT] = document;
    if (node[PRISTINE]) node[PRISTINE] = 0;
    if (node[SHADOW] !== undefined) adopt(node[SHADOW], document);
    node[EXTRAS]?.onAdopt?.(old, document);
  }
}
