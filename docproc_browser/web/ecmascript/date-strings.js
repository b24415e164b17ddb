// The engine leaves out the zone's name, which pages pick from these strings. https://tc39.es/ecma262/#sec-timezoneestring
import { NativeDate, call, slice } from "../webidl/intrinsics.js";

const { toDateString, toUTCString } = NativeDate.prototype;
const INVALID = "Invalid Date";

function timeOf(date) {
  const text = call(toUTCString, date);
  return text === INVALID ? text : `${slice(text, -"00:00:00 GMT".length)}+0000 (Coordinated Universal Time)`;
}

/** @partial Date */
export class DateStrings {
  toString() {
    const time = timeOf(this);
    return time === INVALID ? time : `${call(toDateString, this)} ${time}`;
  }
  toTimeString() {
    return timeOf(this);
  }
}
