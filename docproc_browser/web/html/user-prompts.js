// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#user-prompts
// Dialogs are dismissed at once, except that a simulated visitor agrees, to reach what lies behind them.
import { loop } from "../host.js";

/** @partial Window */
export class UserPrompts {
  alert() {}
  confirm() {
    return loop.cause !== "";
  }
  prompt(_message, suggestion = "") {
    return loop.cause === "" ? null : `${suggestion}` || "test";
  }
  print() {}
}
