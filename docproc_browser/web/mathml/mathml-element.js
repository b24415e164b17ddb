// https://w3c.github.io/mathml-core/#dom-and-javascript
import { Element } from "../dom/element.js";
import { illegalConstructor } from "../webidl/interfaces.js";

/** @element math:other */
export class MathMLElement extends Element {
  constructor() {
    throw illegalConstructor();
  }
}
