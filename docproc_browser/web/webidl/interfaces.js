// Makes classes look like Web IDL interfaces. https://webidl.spec.whatwg.org/#js-interfaces
import { STATE } from "../dom/fields.js";
import { host, load } from "../host.js";
import {
  NativeFunction,
  apply,
  call,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  keys,
  ownKeys,
  setPrototypeOf,
  split,
} from "./intrinsics.js";

export function illegalConstructor() {
  return new TypeError("Illegal constructor");
}

/** The base of an interface that pages cannot construct. It adds no link to its instances' chain of prototypes. */
export function Unconstructible() {
  throw illegalConstructor();
}
Unconstructible.prototype = Object.prototype;

/** Names an interface and adds the members that other files declare for it with the partial tag. */
export function exposeInterface(Interface) {
  // Pages must not see that base. Its heirs still throw a TypeError, since this is no constructor either.
  if (getPrototypeOf(Interface) === Unconstructible) setPrototypeOf(Interface, NativeFunction.prototype);
  defineProperty(Interface.prototype, Symbol.toStringTag, {
    __proto__: null,
    value: Interface.name,
    configurable: true,
  });
  addPartials(Interface);
  // Nodes have too many members to pay for this on every page.
  if (!("nodeType" in Interface.prototype)) makeEnumerable(Interface);
}

export function addPartials(Interface) {
  const partials = host("platform.partials", Interface.name);
  if (partials === null) return;
  const { prototype } = Interface;
  for (let p = 0; p < partials.length; p++) {
    const { 0: path, 1: exported, 2: methods, 3: accessors, 4: statics } = partials[p];
    for (let i = 0; i < methods.length; i++) forwardMethod(prototype, methods[i], path, exported, false);
    for (let i = 0; i < statics.length; i++) forwardMethod(Interface, statics[i], path, exported, true);
    for (let i = 0; i < accessors.length; i++) forwardAccessor(prototype, accessors[i], path, exported);
  }
}

// The forwarders stay in place for good, because libraries wrap whatever they find on a prototype.
function forwardMethod(target, name, path, exported, isStatic) {
  let method;
  const { [name]: value } = {
    [name]() {
      method ??= (isStatic ? load(path)[exported] : load(path)[exported].prototype)[name];
      return apply(method, this, arguments);
    },
  };
  defineProperty(target, name, { __proto__: null, value, writable: true, configurable: true });
}

function forwardAccessor(target, name, path, exported) {
  let real;
  defineProperty(target, name, {
    __proto__: null,
    get() {
      return call((real ??= getOwnPropertyDescriptor(load(path)[exported].prototype, name)).get, this);
    },
    set(value) {
      const { set } = (real ??= getOwnPropertyDescriptor(load(path)[exported].prototype, name));
      if (set) call(set, this, value);
    },
    configurable: true,
  });
}

/** Copies a class's members onto the prototypes of interfaces. */
export function include(Mixin, ...interfaces) {
  const names = ownKeys(Mixin.prototype);
  for (let n = 1; n < names.length; n++) {
    const descriptor = getOwnPropertyDescriptor(Mixin.prototype, names[n]);
    for (let i = 0; i < interfaces.length; i++) defineProperty(interfaces[i].prototype, names[n], descriptor);
  }
}

export function defineConstants(Interface, constants) {
  const names = keys(constants);
  for (let i = 0; i < names.length; i++) Interface[names[i]] = Interface.prototype[names[i]] = constants[names[i]];
}

export function defineGetter(Interface, name, get) {
  defineProperty(Interface.prototype, name, { __proto__: null, get, configurable: true });
}

/** Read-only attributes whose values never change. */
export function defineFixedValues(Interface, values) {
  const names = keys(values);
  for (let i = 0; i < names.length; i++) defineGetter(Interface, names[i], () => values[names[i]]);
}

/** Read-only attributes that are kept in STATE, space-separated and written attribute=key where the key differs. */
export function defineStateGetters(Interface, names) {
  const list = split(names, " ");
  for (let i = 0; i < list.length; i++) {
    const { 0: name, 1: key = name } = split(list[i], "=");
    defineGetter(Interface, name, function () {
      return this[STATE][key];
    });
  }
}

/** Pages copy and wrap objects with for...in. Class members are not enumerable, but browsers' are. */
function makeEnumerable(Interface) {
  const names = ownKeys(Interface.prototype);
  for (let i = 1; i < names.length; i++) {
    if (typeof names[i] === "string") defineProperty(Interface.prototype, names[i], ENUMERABLE);
  }
}

const ENUMERABLE = { __proto__: null, enumerable: true };

/** Replaces an accessor by a plain value, as assigning to a [Replaceable] attribute does. */
export function defineValue(target, name, value) {
  defineProperty(target, name, { __proto__: null, value, writable: true, enumerable: true, configurable: true });
}
