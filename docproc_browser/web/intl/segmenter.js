// https://tc39.es/ecma402/#segmenter-objects
import { host } from "../host.js";
import { slice } from "../webidl/intrinsics.js";
import { exposeService, resolveLocale } from "./locales.js";
import { optionsObject, stringOption } from "./options.js";

class Segments {
  #input;
  #ends;
  #wordLike;

  constructor(locale, granularity, input) {
    const found = host("intl.segments", locale, granularity, input);
    this.#input = input;
    this.#ends = found[0];
    this.#wordLike = granularity === "word" ? found[1] : null;
  }

  containing(index) {
    index = Math.trunc(+index) || 0;
    if (index < 0 || index >= this.#input.length) return undefined;
    let low = 0;
    for (let high = this.#ends.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.#ends[middle] > index) high = middle;
      else low = middle + 1;
    }
    return this.#segment(low);
  }

  *[Symbol.iterator]() {
    for (let i = 0; i < this.#ends.length; i++) yield this.#segment(i);
  }

  #segment(position) {
    const index = position === 0 ? 0 : this.#ends[position - 1];
    const data = { segment: slice(this.#input, index, this.#ends[position]), index, input: this.#input };
    if (this.#wordLike !== null) data.isWordLike = this.#wordLike[position];
    return data;
  }
}

// Its constructor passes its arguments on unchecked.
delete Segments.prototype.constructor;

export class Segmenter {
  #locale;
  #granularity;

  constructor(locales = undefined, options = undefined) {
    options = optionsObject(options);
    this.#locale = resolveLocale(locales, options).locale;
    this.#granularity = stringOption(options, "granularity", "grapheme word sentence", "grapheme");
  }

  segment(text) {
    return new Segments(this.#locale, this.#granularity, `${text}`);
  }
  resolvedOptions() {
    return { locale: this.#locale, granularity: this.#granularity };
  }
}

exposeService(Segmenter);
