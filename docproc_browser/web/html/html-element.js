// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
import { Element } from "../dom/element.js";
import { HTML_NS, NAMESPACE } from "../dom/fields.js";
import { load } from "../host.js";

/** @element abbr address article aside b bdi bdo big center cite code dd dfn dt em figcaption figure footer header
  hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search section small
  strike strong sub summary sup tt u var wbr acronym basefont */
export class HTMLElement extends Element {
  constructor() {
    return load("html/custom-elements/upgrade.js").constructCustomElement(new.target);
  }
}
HTMLElement.prototype[NAMESPACE] = HTML_NS;
