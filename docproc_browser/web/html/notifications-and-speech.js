// Nothing is shown or spoken.
import { fireEvent } from "../dom/dispatch.js";
import { EventTarget } from "../dom/event-target.js";
import { assign } from "../webidl/intrinsics.js";
import { defineEventHandlers } from "./event-handlers.js";
import { queueTask } from "./event-loop.js";

/** https://notifications.spec.whatwg.org/#api @global */
export class Notification extends EventTarget {
  static permission = "denied";
  static maxActions = 2;
  static async requestPermission(callback = undefined) {
    callback?.(await "denied");
    return "denied";
  }
  constructor(title, options = undefined) {
    super();
    assign(this, { title: `${title}`, body: "", tag: "", icon: "", data: null }, options);
    queueTask(() => fireEvent(this, "error"));
  }
  close() {}
}
defineEventHandlers(Notification, "click show error close");

/** https://webaudio.github.io/web-speech-api/#tts-section @global */
export class SpeechSynthesisUtterance extends EventTarget {
  constructor(text = "") {
    super();
    assign(this, { text: `${text}`, lang: "", voice: null, volume: 1, rate: 1, pitch: 1 });
  }
}
defineEventHandlers(SpeechSynthesisUtterance, "start end error pause resume mark boundary");

/** @global */
export class SpeechSynthesis extends EventTarget {
  pending = false;
  speaking = false;
  paused = false;
  getVoices() {
    return [];
  }
  speak(utterance) {
    queueTask(() => fireEvent(utterance, "error"));
  }
  cancel() {}
  pause() {}
  resume() {}
}
defineEventHandlers(SpeechSynthesis, "voiceschanged");

/** @global */
export const speechSynthesis = new SpeechSynthesis();
