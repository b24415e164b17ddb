// https://html.spec.whatwg.org/multipage/system-state.html#pdf-viewing-support
import { STATE } from "../../dom/fields.js";
import { realm } from "../../host.js";
import { IndexedList, createIndexed } from "../../webidl/indexed.js";
import { Unconstructible, defineStateGetters } from "../../webidl/interfaces.js";
import { arrayFrom, create } from "../../webidl/intrinsics.js";

const PDF_TYPES = ["application/pdf", "text/pdf"].map((type) => ({
  type,
  suffixes: "pdf",
  description: "Portable Document Format",
}));
const PDF_VIEWERS = [
  "PDF Viewer",
  "Chrome PDF Viewer",
  "Chromium PDF Viewer",
  "Microsoft Edge PDF Viewer",
  "WebKit built-in PDF",
].map((name) => ({
  name,
  description: "Portable Document Format",
  filename: "internal-pdf-viewer",
  mimeTypes: PDF_TYPES,
}));
export const FLASH = {
  name: "Shockwave Flash",
  description: "Shockwave Flash 32.0 r0",
  filename: "pepflashplayer.dll",
  mimeTypes: [
    { type: "application/x-shockwave-flash", suffixes: "swf", description: "Shockwave Flash" },
    { type: "application/futuresplash", suffixes: "spl", description: "FutureSplash Player" },
  ],
};

class NamedList extends IndexedList {
  namedItem(name) {
    return this[STATE].named(`${name}`) ?? null;
  }
}

/** @global */
export class PluginArray extends NamedList {
  refresh() {}
}

/** @global */
export class MimeTypeArray extends NamedList {}

/** @global */
export class Plugin extends NamedList {}
defineStateGetters(Plugin, "name description filename");

/** @global */
export class MimeType extends Unconstructible {}
defineStateGetters(MimeType, "type description suffixes enabledPlugin=plugin");

function createList(Interface, items, key, fields) {
  return createIndexed(Interface, {
    ...fields,
    length: () => items.length,
    item: (index) => items[index],
    named: (name) => items.find((item) => item[STATE][key] === name),
  });
}

function createPlugin(given) {
  const { name = "", description = "", filename = "" } = given;
  const types = [];
  const plugin = createList(Plugin, types, "type", { name, description, filename });
  // An installed plug-in is itself the list of its types.
  for (const entry of arrayFrom(given.mimeTypes ?? given)) {
    const { type, description = "", suffixes = "" } = typeof entry === "string" ? { type: entry } : entry;
    types.push(create(MimeType.prototype, { [STATE]: { value: { type, description, suffixes, plugin } } }));
  }
  return plugin;
}

export const installed = { __proto__: null, plugins: null, mimeTypes: null };

/** Takes { name, description, filename, mimeTypes }, where a type is a string or { type, description, suffixes }. */
export function installPlugins(list) {
  const plugins = arrayFrom(list, createPlugin);
  const types = new Map();
  for (const plugin of plugins) {
    for (const entry of plugin) if (!types.has(entry.type)) types.set(entry.type, entry);
  }
  installed.plugins = createList(PluginArray, plugins, "name");
  installed.mimeTypes = createList(MimeTypeArray, [...types.values()], "type");
}

// Internet Explorer lists none: its pages ask ActiveXObject.
installPlugins(realm.settings.explorer ? [] : realm.settings.flash ? [...PDF_VIEWERS, FLASH] : PDF_VIEWERS);
