// https://drafts.fxtf.org/geometry/#DOMMatrix
import { STATE } from "../dom/fields.js";
import { host } from "../host.js";
import { arrayFrom } from "../webidl/intrinsics.js";
import { DOMPoint } from "./point.js";
import { defineCoordinates } from "./rect.js";

// STATE holds the sixteen numbers column by column. The letters name these places.
const LETTERS = { a: 0, b: 1, c: 4, d: 5, e: 12, f: 13 };
const FLAT_PLACES = Object.values(LETTERS);
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const NAMES = IDENTITY.map((_, place) => `m${(place >> 2) + 1}${(place & 3) + 1}`);
const DEGREE = Math.PI / 180;

const fromFlat = (numbers) => IDENTITY.map((value, place) => numbers[FLAT_PLACES.indexOf(place)] ?? value);
const sumOfFour = (term) => term(0) + term(1) + term(2) + term(3);
const product = (a, b) => a.map((_, place) => sumOfFour((k) => a[4 * k + (place & 3)] * b[(place & 12) + k]));

function numbersOf(init) {
  if (init === undefined || init === "" || init === "none") return [...IDENTITY];
  if (typeof init !== "string") {
    const numbers = arrayFrom(init, Number);
    if (numbers.length !== 6 && numbers.length !== 16) throw new TypeError("A matrix has 6 or 16 numbers");
    return numbers.length === 6 ? fromFlat(numbers) : numbers;
  }
  const numbers = /^matrix3d\((.*)\)$/.exec(init)?.[1].split(",") ?? host("style.transform_matrix", init);
  if (numbers === null) throw new DOMException(`Failed to parse '${init}'`, "SyntaxError");
  return numbersOf(numbers);
}

/** By Gauss-Jordan elimination. */
function inverseOf(numbers) {
  const rows = [0, 4, 8, 12].map((start) => [...numbers.slice(start, start + 4), ...IDENTITY.slice(start, start + 4)]);
  for (let i = 0; i < 4; i++) {
    const best = rows.slice(i).reduce((a, b) => (Math.abs(b[i]) > Math.abs(a[i]) ? b : a));
    if (best[i] === 0) return numbers.map(() => NaN);
    rows[rows.indexOf(best)] = rows[i];
    const pivot = best.map((value) => value / best[i]);
    for (let r = 0; r < 4; r++) rows[r] = r === i ? pivot : rows[r].map((value, k) => value - rows[r][i] * pivot[k]);
  }
  return rows.flatMap((row) => row.slice(4));
}

function rotation(x, y, z, degrees) {
  const length = Math.hypot(x, y, z);
  if (length === 0) return IDENTITY;
  const axis = [x / length, y / length, z / length];
  const sine = Math.sin(degrees * DEGREE);
  const cosine = Math.cos(degrees * DEGREE);
  const cross = [0, axis[2], -axis[1], 0, -axis[2], 0, axis[0], 0, axis[1], -axis[0], 0];
  return IDENTITY.map((one, place) => {
    if (place > 11 || (place & 3) === 3) return one;
    const along = axis[place >> 2] * axis[place & 3];
    return along + (one - along) * cosine + cross[place] * sine;
  });
}

const translation = (x, y, z) => [...IDENTITY.slice(0, 12), +x, +y, +z, 1];

// Each gives the numbers that result, and becomes one method that copies and one that ends in "Self".
const OPERATIONS = {
  multiply: (m, other) => product(m, DOMMatrix.fromMatrix(other)[STATE]),
  translate: (m, x = 0, y = 0, z = 0) => product(m, translation(x, y, z)),
  scale(m, x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0) {
    const scaling = IDENTITY.map((one, place) => one * [x, y, z, 1][place & 3]);
    return [translation(originX, originY, originZ), scaling, translation(-originX, -originY, -originZ)].reduce(
      product,
      m,
    );
  },
  scale3d: (m, factor = 1, ...origin) => OPERATIONS.scale(m, factor, factor, factor, ...origin),
  rotate(m, x = 0, y, z) {
    if (y === undefined && z === undefined) return product(m, rotation(0, 0, 1, x));
    return [rotation(0, 0, 1, z ?? 0), rotation(0, 1, 0, y ?? 0), rotation(1, 0, 0, x)].reduce(product, m);
  },
  rotateFromVector: (m, x = 0, y = 0) => OPERATIONS.rotate(m, Math.atan2(y, x) / DEGREE),
  rotateAxisAngle: (m, x = 0, y = 0, z = 0, angle = 0) => product(m, rotation(x, y, z, angle)),
  skewX: (m, angle = 0) => product(m, fromFlat([1, 0, Math.tan(angle * DEGREE), 1, 0, 0])),
  skewY: (m, angle = 0) => product(m, fromFlat([1, Math.tan(angle * DEGREE), 0, 1, 0, 0])),
};

/** @global */
export class DOMMatrixReadOnly {
  constructor(init) {
    this[STATE] = numbersOf(init);
  }
  static fromMatrix(other) {
    const flat = fromFlat(Object.keys(LETTERS).map((letter) => other?.[letter]));
    return new this(NAMES.map((name, place) => other?.[name] ?? flat[place]));
  }
  static fromFloat32Array(numbers) {
    return new this(numbers);
  }
  static fromFloat64Array(numbers) {
    return new this(numbers);
  }
  get is2D() {
    return this[STATE].every((value, place) => FLAT_PLACES.includes(place) || value === IDENTITY[place]);
  }
  get isIdentity() {
    return this[STATE].every((value, place) => value === IDENTITY[place]);
  }
  inverse() {
    return new DOMMatrix(inverseOf(this[STATE]));
  }
  scaleNonUniform(x = 1, y = 1) {
    return this.scale(x, y);
  }
  flipX() {
    return this.scale(-1, 1);
  }
  flipY() {
    return this.scale(1, -1);
  }
  transformPoint(point) {
    const vector = DOMPoint.fromPoint(point)[STATE];
    return new DOMPoint(...vector.map((_, row) => sumOfFour((k) => this[STATE][4 * k + row] * vector[k])));
  }
  toFloat32Array() {
    return new Float32Array(this[STATE]);
  }
  toFloat64Array() {
    return new Float64Array(this[STATE]);
  }
  toJSON() {
    const names = [...Object.keys(LETTERS), ...NAMES, "is2D", "isIdentity"];
    return Object.fromEntries(names.map((name) => [name, this[name]]));
  }
  toString() {
    const numbers = this.is2D ? FLAT_PLACES.map((place) => this[STATE][place]) : this[STATE];
    return `matrix${this.is2D ? "" : "3d"}(${numbers.join(", ")})`;
  }
}

/** @global DOMMatrix WebKitCSSMatrix SVGMatrix */
export class DOMMatrix extends DOMMatrixReadOnly {
  preMultiplySelf(other) {
    this[STATE] = product(DOMMatrix.fromMatrix(other)[STATE], this[STATE]);
    return this;
  }
  invertSelf() {
    this[STATE] = inverseOf(this[STATE]);
    return this;
  }
  setMatrixValue(text) {
    this[STATE] = numbersOf(`${text}`);
    return this;
  }
}

defineCoordinates(DOMMatrixReadOnly, DOMMatrix, NAMES);
defineCoordinates(DOMMatrixReadOnly, DOMMatrix, Object.keys(LETTERS), FLAT_PLACES);
for (const [name, operation] of Object.entries(OPERATIONS)) {
  DOMMatrixReadOnly.prototype[name] = function (...values) {
    return new DOMMatrix(operation(this[STATE], ...values));
  };
  DOMMatrix.prototype[`${name}Self`] = function (...values) {
    this[STATE] = operation(this[STATE], ...values);
    return this;
  };
}
