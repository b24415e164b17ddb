// Read-only attributes that the page preprocessor alone may assign.
import { realm } from "../../host.js";
import { defineValue } from "../../webidl/interfaces.js";
import { defineProperty, keys } from "../../webidl/intrinsics.js";

/** Gives the interface an attribute for each property of `values`. Those that are accessors are read when asked for. */
export function defineOverridable(Interface, values) {
  const names = keys(values);
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    defineProperty(Interface.prototype, name, {
      __proto__: null,
      get: () => values[name],
      set(value) {
        if (realm.preprocessing && !Reflect.set(values, name, value)) defineValue(values, name, value);
      },
      enumerable: true,
      configurable: true,
    });
  }
}
