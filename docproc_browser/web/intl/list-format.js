// https://tc39.es/ecma402/#listformat-objects
import { host } from "../host.js";
import { apply, push } from "../webidl/intrinsics.js";
import { exposeService, resolveLocale } from "./locales.js";
import { WIDTHS, optionsObject, stringOption } from "./options.js";

export class ListFormat {
  #resolved;

  constructor(locales = undefined, options = undefined) {
    options = optionsObject(options);
    this.#resolved = {
      locale: resolveLocale(locales, options).locale,
      type: stringOption(options, "type", "conjunction disjunction unit", "conjunction"),
      style: stringOption(options, "style", WIDTHS, "long"),
    };
  }

  format(list) {
    return this.#write(list, false);
  }
  formatToParts(list) {
    return this.#write(list, true);
  }
  resolvedOptions() {
    return { ...this.#resolved };
  }

  #write(list = [], inParts) {
    const { locale, type, style } = this.#resolved;
    const call = ["intl.format_list", locale, type, style, inParts];
    for (const item of list) {
      if (typeof item !== "string") throw new TypeError(`Iterable yielded ${String(item)} which is not a string`);
      push(call, item);
    }
    return apply(host, undefined, call);
  }
}

exposeService(ListFormat);
