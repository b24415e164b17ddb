// https://webidl.spec.whatwg.org/#quotaexceedederror

/** @global */
export class QuotaExceededError extends DOMException {
  constructor(message = "", options = undefined) {
    super(message, "QuotaExceededError");
    this.quota = options?.quota ?? null;
    this.requested = options?.requested ?? null;
  }
  // The engine makes them as plain DOMExceptions.
  static [Symbol.hasInstance](error) {
    return error instanceof DOMException && error.name === "QuotaExceededError";
  }
}
