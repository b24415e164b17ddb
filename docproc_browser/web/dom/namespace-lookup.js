// https://dom.spec.whatwg.org/#locate-a-namespace
import { ATTRIBUTES, NAMESPACE, PARENT, PREFIX } from "./fields.js";
import { XMLNS_NS, XML_NS, toNamespace } from "./namespaces.js";

function* elementsAround(node) {
  let element = node[ATTRIBUTES] ? node : (node.documentElement ?? node.ownerElement ?? node[PARENT]);
  for (; element?.[ATTRIBUTES]; element = element[PARENT]) yield element;
}

export function locateNamespace(node, prefix) {
  for (const element of elementsAround(node)) {
    if (prefix === "xml" || prefix === "xmlns") return prefix === "xml" ? XML_NS : XMLNS_NS;
    if (element[NAMESPACE] !== null && element[PREFIX] === prefix) return element[NAMESPACE];
    const declared = element[ATTRIBUTES][prefix === null ? "xmlns" : `xmlns:${prefix}`];
    if (declared !== undefined) return toNamespace(declared);
  }
  return null;
}

/** @partial Node */
export class NamespaceLookup {
  lookupNamespaceURI(prefix) {
    return locateNamespace(this, toNamespace(prefix));
  }
  isDefaultNamespace(namespace) {
    return locateNamespace(this, null) === toNamespace(namespace);
  }
  lookupPrefix(namespace) {
    for (const element of elementsAround(this)) {
      if (element[NAMESPACE] === namespace && element[PREFIX] !== null) return element[PREFIX];
      for (const name in element[ATTRIBUTES])
        if (name.startsWith("xmlns:") && element[ATTRIBUTES][name] === namespace) return name.slice("xmlns:".length);
    }
    return null;
  }
}
