// A worker as its owner sees it. https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
import { dispatch, fireEvent } from "../../dom/dispatch.js";
import { EventTarget } from "../../dom/event-target.js";
import { agent, host, load, realm } from "../../host.js";
import { observe } from "../../record/observe.js";
import { defineProperty } from "../../webidl/intrinsics.js";
import { defineEventHandlers } from "../event-handlers.js";
import { NETWORK_DELAY, queueTask } from "../event-loop.js";
import { closeEnd, createEnds, createPort, listenTo, postFrom } from "../messaging/message-port.js";
import { resolveUrl } from "../urls.js";

const SCOPE = "html/workers/global-scope.js";

function workerUrl(text) {
  const url = resolveUrl(text);
  if (url === null) throw new DOMException(`The URL '${text}' is invalid.`, "SyntaxError");
  if (url.startsWith("blob:") || url.startsWith("data:")) return url;
  observe(url, "worker");
  // Pages that are refused go on to load the script through a blob.
  if (!url.startsWith(`${realm.origin}/`)) {
    throw new DOMException(`Script at '${url}' cannot be accessed from origin '${realm.origin}'.`, "SecurityError");
  }
  return url;
}

/** Returns the record of the worker, which gets the `url` and `text` of its script and then a `realm`. */
function runWorker(target, url, options, end) {
  const worker = {
    __proto__: null,
    name: `${options?.name ?? ""}`,
    isModule: options?.type === "module",
    end, // null for a shared worker
    realm: null,
    isClosed: false,
    reportError: (init) =>
      queueTask(() => dispatch(target, new (load("html/error-events.js").ErrorEvent)("error", init))),
  };
  const fetchScript = () => host("workers.fetch_script", url, worker);
  const isFetched = url.startsWith("blob:") && fetchScript(); // now, because the page may revoke the URL next
  queueTask(() => {
    if (worker.isClosed) return;
    const inner = isFetched || fetchScript() ? host("frames.create_realm", null) : null;
    if (inner === null) return void fireEvent(target, "error");
    defineProperty(inner, "closed", { __proto__: null, get: () => worker.isClosed || realm.closed });
    inner.navigable = realm.navigable;
    worker.realm = inner;
    inner.load(SCOPE).startWorker(worker);
  }, NETWORK_DELAY);
  return worker;
}

/** @global */
export class Worker extends EventTarget {
  #end = createEnds();
  #worker;
  constructor(url, options = undefined) {
    super();
    this.#worker = runWorker(this, workerUrl(url), options, this.#end.peer);
    listenTo(this.#end, this);
  }
  postMessage(message, options = undefined) {
    postFrom(this.#end, message, options);
  }
  terminate() {
    this.#worker.isClosed = true;
    closeEnd(this.#end);
  }
}
defineEventHandlers(Worker, "message messageerror error");

/** @global */
export class SharedWorker extends EventTarget {
  #port;
  constructor(address, options = undefined) {
    super();
    if (typeof options === "string") options = { name: options };
    const url = workerUrl(address);
    const end = createEnds();
    const { peer } = end;
    const running = (agent.sharedWorkers ??= { __proto__: null });
    const key = `${url} ${options?.name ?? ""}`;
    if (running[key]?.isClosed !== false) running[key] = runWorker(this, url, options, null);
    const worker = running[key];
    queueTask(() => worker.realm?.load(SCOPE).connect(peer), NETWORK_DELAY);
    this.#port = createPort(end);
  }
  get port() {
    return this.#port;
  }
}
defineEventHandlers(SharedWorker, "error");
