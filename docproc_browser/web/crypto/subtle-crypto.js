// Digests only: whatever needs a key is refused. https://w3c.github.io/webcrypto/#subtlecrypto-interface
import { host } from "../host.js";
import { viewOf } from "../webidl/buffers.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";

const KEY_METHODS =
  "encrypt decrypt sign verify generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey";

/** @global */
export class SubtleCrypto extends Unconstructible {
  async digest(algorithm, data) {
    return host("binary.digest", `${algorithm?.name ?? algorithm}`, viewOf(data)).buffer;
  }
}
for (const name of KEY_METHODS.split(" ")) {
  SubtleCrypto.prototype[name] = async () => {
    throw new DOMException(`crypto.subtle.${name} is not supported`, "NotSupportedError");
  };
}

/** @global */
export class CryptoKey extends Unconstructible {}

export const subtle = create(SubtleCrypto.prototype);
