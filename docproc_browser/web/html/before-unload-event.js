// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-beforeunloadevent-interface
import { Event } from "../dom/event.js";

/** @global */
export class BeforeUnloadEvent extends Event {}
