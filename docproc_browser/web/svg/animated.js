// Attributes as objects. Nothing is animated, so animVal is baseVal. https://svgwg.org/svg2-draft/types.html#DOMInterfacesForReflectingSVGAttributes
import { setAttribute } from "../dom/attributes.js";
import { ATTRIBUTES, STATE, extrasOf } from "../dom/fields.js";
import { Unconstructible } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";

class AnimatedValue extends Unconstructible {
  get baseVal() {
    return this[STATE].read();
  }
  set baseVal(value) {
    this[STATE].write?.(value);
  }
  get animVal() {
    return this[STATE].read();
  }
}

/** @global */
export class SVGAnimatedString extends AnimatedValue {}

/** @global */
export class SVGAnimatedLength extends AnimatedValue {}

/** @global */
export class SVGAnimatedLengthList extends AnimatedValue {}

/** @global */
export class SVGAnimatedNumber extends AnimatedValue {}

/** @global */
export class SVGAnimatedRect extends AnimatedValue {}

/** @global */
export class SVGAnimatedPreserveAspectRatio extends AnimatedValue {}

/** @global */
export class SVGAnimatedTransformList extends AnimatedValue {}

/** The one object for an element's attribute. */
export function animated(element, name, Interface, read, write) {
  const extras = extrasOf(element);
  const key = `${name} animated`;
  if (extras[key] === undefined) (extras[key] = create(Interface.prototype))[STATE] = { read, write };
  return extras[key];
}

export function animatedString(element, name) {
  const used = () =>
    name in element[ATTRIBUTES] || !(`xlink:${name}` in element[ATTRIBUTES]) ? name : `xlink:${name}`;
  const read = () => element[ATTRIBUTES][used()] ?? "";
  return animated(element, name, SVGAnimatedString, read, (value) => setAttribute(element, used(), `${value}`));
}
