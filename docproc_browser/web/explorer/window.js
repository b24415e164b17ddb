// Internet Explorer's globals, and JScript's.
import { host, load, realm } from "../host.js";
import { preprocessScript } from "../html/preprocessors.js";
import { resolveUrl } from "../html/urls.js";
import { observe } from "../record/observe.js";
import { STATE } from "../dom/fields.js";
import { arrayFrom } from "../webidl/intrinsics.js";

class Enumerator {
  #items;
  #index = 0;
  constructor(collection = []) {
    this.#items = arrayFrom(collection);
  }
  atEnd() {
    return this.#index >= this.#items.length;
  }
  item() {
    return this.#items[this.#index];
  }
  moveFirst() {
    this.#index = 0;
  }
  moveNext() {
    this.#index++;
  }
}

/** A dialog never blocks, so it has no result. */
function showDialog(url) {
  observe(resolveUrl(url), "popup");
}

export const GLOBALS = {
  ActiveXObject: function ActiveXObject(name) {
    return load("explorer/active-x.js").createObject(`${name}`);
  },
  Enumerator,
  CollectGarbage() {},
  ScriptEngine: () => "JScript",
  ScriptEngineMajorVersion: () => 5,
  ScriptEngineMinorVersion: () => 8,
  clipboardData: { getData: () => null, setData: () => false, clearData() {} },
  execScript(source, language = "JScript") {
    const { url } = realm.document[STATE];
    if (!/vbs/i.test(language)) host("scripts.evaluate", preprocessScript(`${source}`, url, null), url);
  },
  navigate(url) {
    load("html/navigation.js").navigateByScript(realm.navigable, `${url}`, false);
  },
  showModalDialog: showDialog,
  showModelessDialog: showDialog,
};
