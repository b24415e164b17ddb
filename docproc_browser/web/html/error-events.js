// https://html.spec.whatwg.org/multipage/webappapis.html#the-errorevent-interface
import { Event, defineEventFields } from "../dom/event.js";
import { reportException } from "./errors.js";

/** @global */
export class ErrorEvent extends Event {}
defineEventFields(ErrorEvent, { message: "", filename: "", lineno: 0, colno: 0, error: undefined });

/** @global */
export class PromiseRejectionEvent extends Event {}
defineEventFields(PromiseRejectionEvent, { promise: undefined, reason: undefined });

/** @global */
export function reportError(error) {
  reportException(error);
}
