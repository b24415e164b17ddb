// https://urlpattern.spec.whatwg.org/#urlpattern-class
import { host } from "../host.js";
import { defineProperty, keys, stringifyJson } from "../webidl/intrinsics.js";

const COMPONENTS = ["protocol", "username", "password", "hostname", "port", "pathname", "search", "hash"];
const MEMBERS = [...COMPONENTS, "baseURL"];
const GROUP_NAME = /(:[\p{ID_Continue}$]+)/u;

const isDictionary = (value) => value == null || typeof value === "object";
const toText = (value) => `${value}`.toWellFormed();

/** The text or the components of a URL or pattern, and then its base if there is one. */
function toInputs(input, base) {
  if (!isDictionary(input)) return base === undefined ? [toText(input)] : [toText(input), toText(base)];
  if (base !== undefined) throw new TypeError("A base URL goes in the baseURL member of the components");
  const components = {};
  MEMBERS.forEach((name) => {
    if (input?.[name] !== undefined) components[name] = toText(input[name]);
  });
  return [components];
}

// Not of the list as a whole: pages give arrays a toJSON.
const encode = (list) => `[${list.map((item) => stringifyJson(item))}]`;

/** @global */
export class URLPattern {
  #pattern;
  #properties;
  constructor(input = undefined, base = undefined, options = undefined) {
    if (arguments.length < 3 && isDictionary(base)) {
      options = base;
      base = undefined;
    }
    this.#pattern = encode(toInputs(input, base).concat({ ignoreCase: !!options?.ignoreCase }));
    this.#properties = host("url_pattern.properties", this.#pattern);
    if (this.#properties === null) throw new TypeError("Failed to construct 'URLPattern': Invalid pattern");
  }
  #match(inputs) {
    return host("url_pattern.match", this.#pattern, encode(inputs));
  }
  test(input = undefined, base = undefined) {
    return this.#match(toInputs(input, base)) !== null;
  }
  exec(input = undefined, base = undefined) {
    const inputs = toInputs(input, base);
    const match = this.#match(inputs);
    if (match === null) return null;
    const result = { inputs };
    COMPONENTS.forEach((component) => {
      const { groups: found, input } = match[component];
      const groups = {};
      // The names come in no order, and pages may rely on the pattern's.
      const pieces = this.#properties[component].split(GROUP_NAME);
      keys(found)
        .sort((a, b) => pieces.indexOf(`:${a}`) - pieces.indexOf(`:${b}`))
        .forEach((name) => (groups[name] = found[name] ?? undefined));
      result[component] = { groups, input };
    });
    return result;
  }
  static {
    COMPONENTS.concat("hasRegExpGroups").forEach((name) =>
      defineProperty(this.prototype, name, {
        __proto__: null,
        get() {
          return this.#properties[name];
        },
        enumerable: true,
        configurable: true,
      }),
    );
  }
}
