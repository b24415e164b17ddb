// https://w3c.github.io/DOM-Parsing/#xml-serialization
import { qualifiedName } from "../dom/element.js";
import {
  ATTRIBUTES,
  ATTRIBUTE_NODE,
  CDATA_SECTION_NODE,
  COMMENT_NODE,
  CONTENT,
  DATA,
  DOCUMENT_TYPE_NODE,
  FIRST,
  HTML_NS,
  NAME,
  NAMESPACE,
  NEXT,
  PREFIX,
  PROCESSING_INSTRUCTION_NODE,
  TEXT_NODE,
  TYPE,
} from "../dom/fields.js";
import { XMLNS_NS, XML_NS, attributeNamespace } from "../dom/namespaces.js";
import { isVoidElement } from "../dom/serialize.js";
import { requireNode } from "../dom/validity.js";
import { create, split } from "../webidl/intrinsics.js";

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;" };
const escapeOf = (character) => ESCAPES[character];

export const escapeAttribute = (value) => value.replace(/[&<>"\t\n\r]/g, escapeOf);

/** `scope` holds the namespaces in force by prefix, with "" for the default. This adds the element's own. */
function startOfTag(element, scope) {
  const attributes = element[ATTRIBUTES];
  const ownPrefix = element[PREFIX] ?? "";
  const ownNamespace = element[NAMESPACE] ?? "";
  const declare = (prefix, namespace) => {
    if (scope[prefix] === namespace) return "";
    scope[prefix] = namespace;
    return ` xmlns${prefix && ":"}${prefix}="${escapeAttribute(namespace)}"`;
  };
  const declaredPrefix = (name) => (split(name, ":")[0] === "xmlns" ? name.slice("xmlns:".length) : null);
  const contradicts = (name) => declaredPrefix(name) === ownPrefix && attributes[name] !== ownNamespace;
  for (const name in attributes)
    if (declaredPrefix(name) !== null && !contradicts(name)) scope[declaredPrefix(name)] = attributes[name];

  let markup = `<${qualifiedName(element)}${declare(ownPrefix, ownNamespace)}`;
  let generated = 0;
  for (let name in attributes) {
    if (contradicts(name)) continue;
    const value = escapeAttribute(attributes[name]);
    const namespace = attributeNamespace(element, name);
    if (namespace !== null && namespace !== XMLNS_NS) {
      if (!name.includes(":")) name = `ns${++generated}:${name}`;
      markup += declare(split(name, ":")[0], namespace);
    }
    markup += ` ${name}="${value}"`;
  }
  return markup;
}

function serializeDoctype({ name, publicId, systemId }) {
  const keyword = publicId ? ` PUBLIC "${publicId}"` : systemId && " SYSTEM";
  return `<!DOCTYPE ${name}${keyword}${systemId && ` "${systemId}"`}>`;
}

const LEAVES = {
  __proto__: null,
  [ATTRIBUTE_NODE]: (node) => escapeAttribute(node.value),
  [TEXT_NODE]: (node) => node[DATA].replace(/[&<>]/g, escapeOf),
  [CDATA_SECTION_NODE]: (node) => `<![CDATA[${node[DATA]}]]>`,
  [PROCESSING_INSTRUCTION_NODE]: (node) => `<?${node[NAME]} ${node[DATA]}?>`,
  [COMMENT_NODE]: (node) => `<!--${node[DATA]}-->`,
  [DOCUMENT_TYPE_NODE]: serializeDoctype,
};

/** The markup of `root`'s children, or with `withRoot` of `root` itself. */
export function serializeXml(root, withRoot) {
  const startsAtRoot = withRoot && (root[ATTRIBUTES] !== undefined || root[TYPE] in LEAVES);
  let markup = "";
  let scope = { __proto__: null, "": "", xml: XML_NS };
  let outer = null; // what to go on with after the open element
  let node = startsAtRoot ? root : (root[CONTENT] ?? root)[FIRST];
  for (;;) {
    while (node === null) {
      if (outer === null) return markup;
      markup += outer.endTag;
      ({ node, scope, outer } = outer);
    }
    const next = node === root ? null : node[NEXT];
    if (node[ATTRIBUTES] === undefined) {
      markup += LEAVES[node[TYPE]](node);
      node = next;
      continue;
    }
    const first = (node[CONTENT] ?? node)[FIRST];
    const closesItself = first === null && (node[NAMESPACE] !== HTML_NS || isVoidElement(node));
    outer = { endTag: closesItself ? "" : `</${qualifiedName(node)}>`, node: next, scope, outer };
    scope = create(scope);
    markup += startOfTag(node, scope) + (!closesItself ? ">" : node[NAMESPACE] === HTML_NS ? " />" : "/>");
    node = first;
  }
}

/** @global */
export class XMLSerializer {
  serializeToString(node) {
    return serializeXml(requireNode(node), true);
  }
}
