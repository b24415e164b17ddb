// Plays a page that replaces every built-in and keeps all that passes through. `findLeaks()` then searches from there.
(function () {
  const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
  const method = (original) => (target, argument) => apply(original, target, [argument]);
  const [add, has, forEach] = [Set.prototype.add, Set.prototype.has, Set.prototype.forEach].map(method);
  const seen = new Set();
  const ownObjects = Object.prototype;
  const keep = (value) => {
    if (((typeof value === "object" && value !== null) || typeof value === "function") && !has(seen, value))
      add(seen, value);
  };

  const iterators = [[], new Map(), new Set(), ""].map((each) => getPrototypeOf(each[Symbol.iterator]()));
  const types = [Object, Array, Function, Map, Set, WeakMap, WeakSet, WeakRef, Promise, String, RegExp, Error];
  const owners = [...types, ...types.map((type) => type.prototype), ...iterators, JSON, Reflect];
  const replacements = owners.flatMap((owner) =>
    ownKeys(owner).map((key) => ({ owner, key, described: getOwnPropertyDescriptor(owner, key) })),
  );
  for (let i = 0; i < replacements.length; i++) {
    const { owner, key, described } = replacements[i];
    const original = described.value;
    if (typeof original !== "function" || !described.writable || key === "constructor") continue;
    owner[key] = function spy() {
      keep(this);
      keep(spy.caller);
      for (let j = 0; j < arguments.length; j++) keep(arguments[j]);
      return apply(original, this, arguments);
    };
  }
  for (let index = 0; index < 3; index++) {
    defineProperty(Array.prototype, index, {
      set(value) {
        keep(value);
        defineProperty(this, index, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
  defineProperty(ownObjects, "then", {
    get() {
      keep(this);
      return undefined;
    },
    set(value) {
      defineProperty(this, "then", { value, writable: true, configurable: true });
    },
  });

  globalThis.keep = keep;
  globalThis.findLeaks = () => {
    let found = "";
    keep(globalThis);
    forEach(seen, (object) => {
      try {
        const own = (key) => getOwnPropertyDescriptor(object, key)?.value;
        if (own("name") === "host" && typeof object === "function") found += " host()";
        if (own("name") === "load" && own("prototype")) found += " load()";
        if (own("owner")?.window && own("depth") >= 0) found += " navigable";
        if (typeof own("load") === "function" && own("loadBlockers") >= 0) found += " realm";
        if (own("tasks")?.[0] !== undefined && own("taskOrder") >= 0) found += " loop";
        if (own("owner") === "foreign") found += " foreign object";
        keep(getPrototypeOf(object));
        const keys = ownKeys(object);
        for (let i = 0; i < keys.length; i++) {
          const { value, get, set } = getOwnPropertyDescriptor(object, keys[i]);
          keep(value);
          keep(get);
          keep(set);
        }
      } catch (error) {
        if (error?.name !== "SecurityError") keep(error);
      }
    });
    return found;
  };
})();
