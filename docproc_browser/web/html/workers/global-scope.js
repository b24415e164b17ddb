// Turns a new realm into a worker's. https://html.spec.whatwg.org/multipage/workers.html#the-global-scope
import { dispatch } from "../../dom/dispatch.js";
import { addListener } from "../../dom/event-target.js";
import { STATE } from "../../dom/fields.js";
import { host, load, realm } from "../../host.js";
import { observe } from "../../record/observe.js";
import { Unconstructible, exposeInterface } from "../../webidl/interfaces.js";
import {
  assign,
  defineProperty,
  exec,
  freeze,
  setPrototypeOf,
  then,
  window,
  wordSet,
} from "../../webidl/intrinsics.js";
import { reportException } from "../errors.js";
import { defineEventHandlers } from "../event-handlers.js";
import { invokeCallback, queueTask } from "../event-loop.js";
import { MessageEvent } from "../messaging/message-event.js";
import { createPort, listenTo, postFrom } from "../messaging/message-port.js";
import { resolveUrl } from "../urls.js";
import { Window } from "../window.js";

const WINDOW_ONLY =
  "window frames onload Window Node CharacterData Text Comment Element HTMLElement DocumentFragment Document HTMLDocument";
const EXPOSED = wordSet(
  "AbortController AbortSignal AsyncDisposableStack Blob BroadcastChannel Cache CacheStorage CloseEvent Crypto CryptoKey " +
    "CustomEvent DOMMatrix DOMMatrixReadOnly DOMPoint DOMPointReadOnly DOMRect DOMRectReadOnly DOMStringList " +
    "DisposableStack ErrorEvent EventSource File FileList FileReader FontFace FormData Headers ImageBitmap ImageData Intl " +
    "MessageChannel MessageEvent MessagePort OffscreenCanvas Path2D ProgressEvent PromiseRejectionEvent " +
    "QuotaExceededError Request Response SubtleCrypto SuppressedError TaskController TextDecoder TextEncoder URL " +
    "URLSearchParams WebSocket Worker atob btoa caches cancelAnimationFrame console createImageBitmap " +
    "crossOriginIsolated crypto fetch indexedDB isSecureContext navigator performance reportError " +
    "requestAnimationFrame scheduler structuredClone",
);
const EXPOSED_FAMILIES = /^(?:IDB|Performance|XMLHttpRequest)|Stream(?:$|Default|BYOB|Controller)|QueuingStrategy$/;

class WorkerGlobalScope extends Unconstructible {}
// The lazy globals are found through the window's prototype.
setPrototypeOf(WorkerGlobalScope.prototype, Window.prototype);

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}
class SharedWorkerGlobalScope extends WorkerGlobalScope {}
defineEventHandlers(SharedWorkerGlobalScope, "connect");

function importScripts(...addresses) {
  for (const address of addresses) {
    const url = resolveUrl(address);
    if (url === null) throw new DOMException(`The URL '${address}' is invalid.`, "SyntaxError");
    observe(url, "script");
    if (!host("scripts.run_external", url, "no-cors", "include", "utf-8", null)) {
      throw new DOMException(`The script at '${url}' failed to load.`, "NetworkError");
    }
  }
}

function installScope(worker) {
  const { url, name, end } = worker;
  const Scope = end === null ? SharedWorkerGlobalScope : DedicatedWorkerGlobalScope;
  realm.workerUrl = url;
  realm.isExposed = (global) => global in EXPOSED || exec(EXPOSED_FAMILIES, global) !== null;
  host("frames.enter", url, "utf-8");
  for (const global of WINDOW_ONLY.split(" ")) delete window[global];
  exposeInterface(Scope);
  setPrototypeOf(window, Scope.prototype);
  const members = {
    WorkerGlobalScope,
    [Scope.name]: Scope,
    name,
    origin: realm.origin,
    location: freeze({ ...host("url.parts", url), toString: () => url }),
    importScripts: worker.isModule ? refuseImport : importScripts,
    close() {
      worker.isClosed = true;
    },
  };
  if (end !== null) members.postMessage = (message, options) => postFrom(end, message, options);
  assign(window, members);
  const get = () => load("file/file-reader.js").FileReaderSync;
  defineProperty(window, "FileReaderSync", { __proto__: null, get, configurable: true });
}

function refuseImport() {
  throw new TypeError("Module scripts don't support importScripts().");
}

/** The owner hears of the errors that no listener here has cancelled. */
function forwardErrors(worker) {
  addListener(window, "error", ({ [STATE]: event }) => {
    const { message, filename, lineno, colno } = event;
    queueTask(
      () => event.canceled || worker.reportError({ message, filename, lineno, colno, error: null, cancelable: true }),
    );
  });
}

export function startWorker(worker) {
  installScope(worker);
  if (worker.end !== null) forwardErrors(worker);
  const run = () => {
    if (worker.isModule) then(host("scripts.run_module", worker.text, 1, null), undefined, reportException);
    else host("scripts.run", worker.text, 1, null);
  };
  invokeCallback(run, undefined, []);
  listenTo(worker.end, window);
}

export function connect(end) {
  const port = createPort(end);
  dispatch(window, new MessageEvent("connect", { data: "", ports: freeze([port]), source: port }));
}
