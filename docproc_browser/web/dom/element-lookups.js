// https://dom.spec.whatwg.org/#concept-getelementsbytagname
import { create, exec, toLowerCase } from "../webidl/intrinsics.js";
import { qualifiedName } from "./element.js";
import { ATTRIBUTES, DOCUMENT, HTML_NS, NAME, NAMESPACE, PREFIX, STATE, extrasOf } from "./fields.js";
import { createCollection, followBelow } from "./html-collection.js";
import { hasToken, splitTokens } from "./tokens.js";
import { attributeHint } from "./traversal.js";

const PLAIN_NAME = /^[a-zA-Z_][\w-]*$/;

function remembered(root, key, hint, test, readsAttributes) {
  const collections = (extrasOf(root).collections ??= create(null));
  return (collections[key] ??= createCollection(followBelow(root, hint, test, readsAttributes)));
}

/** @partial Document Element */
export class ElementLookups {
  getElementsByTagName(name) {
    name = `${name}`;
    const lower = this[DOCUMENT][STATE].isHtml ? toLowerCase(name) : name;
    const isPlain = exec(PLAIN_NAME, name) !== null;
    const exact = (element) => qualifiedName(element) === (element[NAMESPACE] === HTML_NS ? lower : name);
    const quick = (element) => element[NAME] === name && element[PREFIX] === null;
    const test = name === "*" ? () => true : isPlain && name === lower ? quick : exact;
    return remembered(this, name, isPlain ? name : "*", test, false);
  }
  getElementsByTagNameNS(namespace, name) {
    name = `${name}`;
    const test = (element) =>
      (name === "*" || element[NAME] === name) && (namespace === "*" || element[NAMESPACE] === (namespace || null));
    return remembered(this, `${name} ${namespace}`, exec(PLAIN_NAME, name) ? name : "*", test, false);
  }
  getElementsByClassName(names) {
    const { isQuirks } = this[DOCUMENT][STATE];
    const tokens = splitTokens(isQuirks ? toLowerCase(`${names}`) : `${names}`);
    const test = (element) => {
      const value = element[ATTRIBUTES].class;
      if (value === undefined) return false;
      for (let i = 0; i < tokens.length; i++)
        if (!hasToken(isQuirks ? toLowerCase(value) : value, tokens[i])) return false;
      return tokens.length > 0;
    };
    return remembered(this, `.${names}`, attributeHint("class", "~=", tokens[0] ?? ""), test, true);
  }
}
