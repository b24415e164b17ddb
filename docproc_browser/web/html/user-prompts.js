// Dialogs are dismissed at once. https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#user-prompts

/** @partial Window */
export class UserPrompts {
  alert() {}
  confirm() {
    return false;
  }
  prompt() {
    return null;
  }
  print() {}
}
