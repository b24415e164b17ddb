// https://dom.spec.whatwg.org/#xpath
import { STATE } from "../../dom/fields.js";
import { XML_NS } from "../../dom/namespaces.js";
import { requireNode } from "../../dom/validity.js";
import { Unconstructible, defineConstants, include } from "../../webidl/interfaces.js";
import { create, isArray } from "../../webidl/intrinsics.js";
import { compileXPath } from "./compile.js";
import { toBoolean, toNodes, toNumber, toText } from "./values.js";

const TYPES = {
  ANY_TYPE: 0,
  NUMBER_TYPE: 1,
  STRING_TYPE: 2,
  BOOLEAN_TYPE: 3,
  UNORDERED_NODE_ITERATOR_TYPE: 4,
  ORDERED_NODE_ITERATOR_TYPE: 5,
  UNORDERED_NODE_SNAPSHOT_TYPE: 6,
  ORDERED_NODE_SNAPSHOT_TYPE: 7,
  ANY_UNORDERED_NODE_TYPE: 8,
  FIRST_ORDERED_NODE_TYPE: 9,
};
const CONVERSIONS = { [TYPES.NUMBER_TYPE]: toNumber, [TYPES.STRING_TYPE]: toText, [TYPES.BOOLEAN_TYPE]: toBoolean };
const NATURAL_TYPES = { number: TYPES.NUMBER_TYPE, string: TYPES.STRING_TYPE, boolean: TYPES.BOOLEAN_TYPE };

function valueOf(result, ...types) {
  if (types.includes(result[STATE].type)) return result[STATE].value;
  throw new TypeError("The result is of another type");
}

const snapshotOf = (result) => valueOf(result, TYPES.UNORDERED_NODE_SNAPSHOT_TYPE, TYPES.ORDERED_NODE_SNAPSHOT_TYPE);

/** @global */
export class XPathResult extends Unconstructible {
  get resultType() {
    return this[STATE].type;
  }
  get numberValue() {
    return valueOf(this, TYPES.NUMBER_TYPE);
  }
  get stringValue() {
    return valueOf(this, TYPES.STRING_TYPE);
  }
  get booleanValue() {
    return valueOf(this, TYPES.BOOLEAN_TYPE);
  }
  get singleNodeValue() {
    return valueOf(this, TYPES.ANY_UNORDERED_NODE_TYPE, TYPES.FIRST_ORDERED_NODE_TYPE)[0] ?? null;
  }
  get snapshotLength() {
    return snapshotOf(this).length;
  }
  get invalidIteratorState() {
    return false;
  }
  snapshotItem(index) {
    return snapshotOf(this)[index >>> 0] ?? null;
  }
  iterateNext() {
    return (
      valueOf(this, TYPES.UNORDERED_NODE_ITERATOR_TYPE, TYPES.ORDERED_NODE_ITERATOR_TYPE)[this[STATE].index++] ?? null
    );
  }
}
defineConstants(XPathResult, TYPES);

/** @global */
export class XPathExpression extends Unconstructible {
  evaluate(node, wantedType) {
    const value = this[STATE](requireNode(node));
    const type =
      wantedType >>> 0 || (isArray(value) ? TYPES.UNORDERED_NODE_ITERATOR_TYPE : NATURAL_TYPES[typeof value]);
    const result = create(XPathResult.prototype);
    result[STATE] = { type, value: (CONVERSIONS[type] ?? toNodes)(value), index: 0 };
    return result;
  }
}

function createExpression(text, resolver) {
  const expression = create(XPathExpression.prototype);
  expression[STATE] = compileXPath(`${text}`, (prefix) => {
    const namespace = typeof resolver === "function" ? resolver(prefix) : resolver?.lookupNamespaceURI(prefix);
    if (namespace || prefix === "xml") return `${namespace || XML_NS}`;
    throw new DOMException(`The prefix '${prefix}' has no namespace`, "NamespaceError");
  });
  return expression;
}

/** @partial Document */
export class XPathEvaluatorBase {
  createExpression(text, resolver) {
    return createExpression(text, resolver);
  }
  createNSResolver(node) {
    return node;
  }
  evaluate(text, node, resolver, type) {
    return createExpression(text, resolver).evaluate(node, type);
  }
}

/** @global */
export class XPathEvaluator {}
include(XPathEvaluatorBase, XPathEvaluator);
