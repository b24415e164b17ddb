// https://tc39.es/ecma402/#locale-and-parameter-negotiation
import { host, isLoaded, load } from "../host.js";
import { apply, construct, defineProperty, indexOf, join, push } from "../webidl/intrinsics.js";
import { optionsObject, stringOption } from "./options.js";

/** Known here, so that pages which only ask for their locale or time zone do not load ICU. */
export const DEFAULT_LOCALE = { __proto__: null, locale: "en-US", tag: "en-US", ca: "gregory", nu: "latn" };

function tagOfLocaleObject(value) {
  return isLoaded("intl/locale.js") ? load("intl/locale.js").tagOf(value) : undefined;
}

export function canonicalTag(value) {
  if (typeof value !== "string" && Object(value) !== value)
    throw new TypeError("Language ID should be string or object.");
  const tag = tagOfLocaleObject(value) ?? `${value}`;
  return tag === DEFAULT_LOCALE.tag ? tag : host("intl.canonical_tag", tag);
}

export function canonicalLocales(locales) {
  if (locales === undefined) return [];
  if (locales === null) throw new TypeError("Incorrect locale information provided");
  if (typeof locales === "string" || tagOfLocaleObject(locales)) return [canonicalTag(locales)];
  const list = Object(locales);
  const tags = [];
  for (let i = 0; i < list.length; i++) {
    if (!(i in list)) continue;
    const tag = canonicalTag(list[i]);
    if (indexOf(tags, tag) < 0) push(tags, tag);
  }
  return tags;
}

function checkMatcher(options) {
  stringOption(options, "localeMatcher", /^(lookup|best fit)$/);
}

/**
 * Gives the `locale` to report, the `tag` to format with, and a value for each of the Unicode keywords in `keys` that
 * has one. `values` holds what the options say about each of them.
 */
export function resolveLocale(locales, options, keys = "", values = []) {
  const requested = join(canonicalLocales(locales), " ");
  checkMatcher(options);
  if ((requested === "" || requested === DEFAULT_LOCALE.tag) && join(values, "") === "") return DEFAULT_LOCALE;
  const call = ["intl.resolve", requested, keys];
  for (let i = 0; i < values.length; i++) push(call, values[i]);
  return { __proto__: null, ...apply(host, undefined, call) };
}

function supportedLocalesOf(locales, options = undefined) {
  const requested = canonicalLocales(locales);
  checkMatcher(optionsObject(options));
  const supported = [];
  for (let i = 0; i < requested.length; i++) if (host("intl.is_supported", requested[i])) push(supported, requested[i]);
  return supported;
}

function defineHidden(target, name, value) {
  defineProperty(target, name, { __proto__: null, value, writable: true, configurable: true });
}

/** Gives a class what all of Intl's services have. */
export function exposeService(Service) {
  defineHidden(Service.prototype, Symbol.toStringTag, `Intl.${Service.name}`);
  defineHidden(Service, "supportedLocalesOf", supportedLocalesOf);
  return Service;
}

/** The same for the three oldest, which also work without `new`. */
export function exposeCallableService(name, Service) {
  const { [name]: Callable } = {
    [name]: function () {
      return construct(Service, arguments, new.target ?? Service);
    },
  };
  Callable.prototype = Service.prototype;
  defineHidden(Service.prototype, "constructor", Callable);
  return exposeService(Callable);
}
