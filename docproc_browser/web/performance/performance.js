// https://w3c.github.io/hr-time/#sec-performance
import { EventTarget } from "../dom/event-target.js";
import { realm } from "../host.js";
import { elapsed } from "../html/clock.js";
import { illegalConstructor } from "../webidl/interfaces.js";
import { create } from "../webidl/intrinsics.js";

/** @global */
export class Performance extends EventTarget {
  constructor() {
    throw illegalConstructor();
  }
  now() {
    return elapsed();
  }
  get timeOrigin() {
    return realm.settings.time;
  }
}

/** @global */
export const performance = create(Performance.prototype);
