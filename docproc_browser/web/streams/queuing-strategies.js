// https://streams.spec.whatwg.org/#qs

class QueuingStrategy {
  #highWaterMark;
  constructor({ highWaterMark }) {
    if (highWaterMark === undefined) throw new TypeError("The required member highWaterMark is undefined");
    this.#highWaterMark = +highWaterMark;
  }
  get highWaterMark() {
    return this.#highWaterMark;
  }
}

/** @global */
export class ByteLengthQueuingStrategy extends QueuingStrategy {
  size(chunk) {
    return chunk.byteLength;
  }
}

/** @global */
export class CountQueuingStrategy extends QueuingStrategy {
  size() {
    return 1;
  }
}
