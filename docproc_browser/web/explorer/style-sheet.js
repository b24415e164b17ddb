// Internet Explorer's view of a style sheet, which works on the element's text.
import { fireEvent } from "../dom/dispatch.js";
import { extrasOf } from "../dom/fields.js";
import { queueBlockingTask } from "../html/event-loop.js";

class ExplorerStyleSheet {
  imports = [];
  constructor(element) {
    this.owningElement = element;
  }
  get cssText() {
    return this.owningElement.textContent;
  }
  set cssText(text) {
    this.owningElement.textContent = text;
  }
  get rules() {
    return this.owningElement.sheet?.cssRules ?? [];
  }
  addRule(selector, declarations) {
    this.owningElement.append(`${selector} { ${declarations} }`);
    return -1;
  }
  /** Loaders wait for the element's load event. */
  addImport(href) {
    this.owningElement.prepend(`@import "${`${href}`.replace(/["\\\n]/g, encodeURIComponent)}";`);
    queueBlockingTask(() => fireEvent(this.owningElement, "load"));
    return this.imports.push({ href, rules: [], imports: [] }) - 1;
  }
}

export function styleSheetOf(element) {
  return (extrasOf(element).explorerSheet ??= new ExplorerStyleSheet(element));
}
