// The class libraries of old pages find the method to inherit through `caller`, and what to pass it through `arguments`.
// https://github.com/claudepache/es-legacy-function-reflection/blob/master/spec.md
import { host } from "../host.js";
import { NativeFunction, apply, call, getOwnPropertyDescriptor } from "../webidl/intrinsics.js";

const { apply: applyMethod, call: callMethod } = NativeFunction.prototype;

function collect() {
  return arguments;
}

/** The engine's own accessor, which throws unless it is called on an ordinary function outside strict mode. */
const checkSloppy = getOwnPropertyDescriptor(collect(), "callee").get;

/** @partial Function */
export class FunctionReflection {
  get caller() {
    call(checkSloppy, this);
    const caller = host("call_stack.caller", this, applyMethod, callMethod, apply);
    try {
      call(checkSloppy, caller); // which none of the platform's functions passes
      return caller;
    } catch {
      return null;
    }
  }
  get arguments() {
    call(checkSloppy, this);
    const values = host("call_stack.apply_to_arguments", this, collect);
    // The engine fills in the parameters that were not given.
    while (values?.length > 0 && values[values.length - 1] === undefined) delete values[--values.length];
    return values;
  }
}
