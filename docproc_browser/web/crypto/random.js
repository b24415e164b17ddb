// Random bytes, which are seeded from the record and so no secret.
import { randomUint32 } from "../html/clock.js";

export function fillRandomly(bytes) {
  for (let i = 0, bits = 0; i < bytes.length; i++) bytes[i] = bits = i % 4 === 0 ? randomUint32() : bits >>> 8;
}

/** https://w3c.github.io/webcrypto/#Crypto-method-randomUUID */
export function randomUuid() {
  const hex = (bits) => (bits >>> 0).toString(16).padStart(8, "0");
  const withVersion = hex((randomUint32() & ~0xf000) | 0x4000);
  const withVariant = hex((randomUint32() >>> 2) | 0x80000000);
  const digits = hex(randomUint32()) + withVersion + withVariant + hex(randomUint32());
  return [digits.slice(0, 8), digits.slice(8, 12), digits.slice(12, 16), digits.slice(16, 20), digits.slice(20)].join(
    "-",
  );
}
