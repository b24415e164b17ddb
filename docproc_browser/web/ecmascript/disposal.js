// What compiled `using` declarations call. https://tc39.es/proposal-explicit-resource-management/
import { call, push } from "../webidl/intrinsics.js";

/** @global */
export class SuppressedError extends Error {
  constructor(error, suppressed, message = undefined) {
    super(message);
    this.error = error;
    this.suppressed = suppressed;
  }
}
SuppressedError.prototype.name = "SuppressedError";

/** Each stack's list of steps, or null once it is disposed. */
const stepsOf = new WeakMap();

function pendingSteps(stack) {
  if (stack.disposed) throw new ReferenceError("The stack is already disposed");
  return stepsOf.get(stack);
}

function takeSteps(stack) {
  const steps = stepsOf.get(stack) ?? [];
  stepsOf.set(stack, null);
  return steps;
}

function throwAll(errors) {
  if (errors.length > 0) throw errors.reduce((suppressed, error) => new SuppressedError(error, suppressed));
}

class ResourceStack {
  constructor() {
    stepsOf.set(this, []);
  }
  get disposed() {
    return stepsOf.get(this) === null;
  }
  use(resource) {
    if (resource == null) return resource;
    const method = (this instanceof AsyncDisposableStack && resource[Symbol.asyncDispose]) || resource[Symbol.dispose];
    if (typeof method !== "function") throw new TypeError("The object is not disposable");
    push(pendingSteps(this), () => call(method, resource));
    return resource;
  }
  adopt(resource, onDispose) {
    push(pendingSteps(this), () => onDispose(resource));
    return resource;
  }
  defer(onDispose) {
    push(pendingSteps(this), onDispose);
  }
  move() {
    const moved = new this.constructor();
    stepsOf.set(moved, pendingSteps(this));
    stepsOf.set(this, null);
    return moved;
  }
}

/** @global */
export class DisposableStack extends ResourceStack {
  dispose() {
    const errors = [];
    for (const step of takeSteps(this).reverse()) {
      try {
        step();
      } catch (error) {
        push(errors, error);
      }
    }
    throwAll(errors);
  }
}
DisposableStack.prototype[Symbol.dispose] = DisposableStack.prototype.dispose;

/** @global */
export class AsyncDisposableStack extends ResourceStack {
  async disposeAsync() {
    const errors = [];
    for (const step of takeSteps(this).reverse()) {
      try {
        await step();
      } catch (error) {
        push(errors, error);
      }
    }
    throwAll(errors);
  }
}
AsyncDisposableStack.prototype[Symbol.asyncDispose] = AsyncDisposableStack.prototype.disposeAsync;
