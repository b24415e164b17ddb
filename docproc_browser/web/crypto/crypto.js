// https://w3c.github.io/webcrypto/#crypto-interface
import { load } from "../host.js";
import { isSecureContext } from "../html/secure-context.js";
import { interfaceOf, viewOf } from "../webidl/buffers.js";
import { Unconstructible, include } from "../webidl/interfaces.js";
import { create, exec } from "../webidl/intrinsics.js";
import { fillRandomly, randomUuid } from "./random.js";

const MAX_RANDOM_BYTES = 65536;

/** @global */
export class Crypto extends Unconstructible {
  getRandomValues(array) {
    const bytes = viewOf(array);
    if (exec(/^(Big)?(Int|Uint)/, interfaceOf(array)) === null)
      throw new DOMException("The array is not of integers.", "TypeMismatchError");
    if (bytes.length > MAX_RANDOM_BYTES) throw new DOMException("The array is too long.", "QuotaExceededError");
    fillRandomly(bytes);
    return array;
  }
}

class SecureCrypto {
  get subtle() {
    return load("crypto/subtle-crypto.js").subtle;
  }
  randomUUID() {
    return randomUuid();
  }
}
if (isSecureContext) include(SecureCrypto, Crypto);

/** @global */
export const crypto = create(Crypto.prototype);
