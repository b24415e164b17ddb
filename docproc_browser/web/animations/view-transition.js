// The update runs, and the transition is over at once. https://drafts.csswg.org/css-view-transitions-1/
import { queueTask } from "../html/event-loop.js";
import { then } from "../webidl/intrinsics.js";

/** @global */
export class ViewTransition {
  #done;
  types = new Set();
  constructor(update) {
    this.#done = then(
      then(new Promise((resolve) => queueTask(resolve)), () => update?.()),
      () => undefined,
    );
  }
  get updateCallbackDone() {
    return this.#done;
  }
  get ready() {
    return this.#done;
  }
  get finished() {
    return this.#done;
  }
  skipTransition() {}
}

/** @partial Document */
export class DocumentViewTransitions {
  startViewTransition(options) {
    return new ViewTransition(typeof options === "function" ? options : options?.update);
  }
}
