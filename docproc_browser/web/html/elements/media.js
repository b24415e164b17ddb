// https://html.spec.whatwg.org/multipage/media.html
// Nothing is downloaded or played, so no media element gets past HAVE_NOTHING.
import { setAttribute } from "../../dom/attributes.js";
import { allocateElement } from "../../dom/create-element.js";
import { fireEvent } from "../../dom/dispatch.js";
import { ATTRIBUTES, CONNECTED, DOCUMENT, HTML_NS, ON_ATTRIBUTE, STATE, extrasOf } from "../../dom/fields.js";
import { load, loop, realm } from "../../host.js";
import { observe } from "../../record/observe.js";
import { defineConstants, defineFixedValues, defineGetter } from "../../webidl/interfaces.js";
import { defineProperty, entries } from "../../webidl/intrinsics.js";
import { queueTask } from "../event-loop.js";
import { HTMLElement } from "../html-element.js";
import { reflectIntegers, reflectKeywords, reflectTokens } from "../reflected-types.js";
import { reflect } from "../reflection.js";
import { resolveUrl } from "../urls.js";

const PLAYABLE = /^(?:(?:audio|video)\/(?:mp4|webm|ogg)|audio\/(?:mpeg|mp3|wav|x-wav|aac|flac|x-m4a))\s*(;.*codecs)?/i;

const tracks = () => load("html/media-tracks.js");

/** Notes a source that the snapshot will not show. */
function observeSource(element, name, value) {
  const document = element[DOCUMENT];
  if (name !== "src" || !value || document[STATE].window === null) return;
  queueTask(() => {
    const isInSnapshot = element[CONNECTED] && element[ATTRIBUTES].src === value && loop.cause === "";
    if (!isInSnapshot) observe(resolveUrl(value, document), "media");
  });
}

function setPaused(element, paused) {
  if (element.paused === paused) return;
  extrasOf(element).paused = paused;
  queueTask(() => fireEvent(element, paused ? "pause" : "play"));
}

/** @global */
export class HTMLMediaElement extends HTMLElement {
  get paused() {
    return extrasOf(this).paused ?? true;
  }
  get currentSrc() {
    return this.src;
  }
  get textTracks() {
    return tracks().textTracksOf(this);
  }
  addTextTrack(kind, label = "", language = "") {
    return tracks().addTextTrack(this, `${kind}`, `${label}`, `${language}`);
  }
  canPlayType(type) {
    const found = PLAYABLE.exec(`${type}`);
    return found === null ? "" : found[1] ? "probably" : "maybe";
  }
  load() {}
  async play() {
    setPaused(this, false);
  }
  pause() {
    setPaused(this, true);
  }
  [ON_ATTRIBUTE](name, value) {
    observeSource(this, name, value);
  }
}
reflect(HTMLMediaElement, {
  booleans: "autoplay loop controls defaultMuted=muted",
  urls: "src",
  nullable: "crossOrigin",
});
reflectKeywords(HTMLMediaElement, "preload", "none metadata auto", "metadata");
reflectTokens(HTMLMediaElement, "controlsList", "controlslist", "nodownload nofullscreen noremoteplayback");
defineConstants(HTMLMediaElement, { NETWORK_EMPTY: 0, NETWORK_IDLE: 1, NETWORK_LOADING: 2, NETWORK_NO_SOURCE: 3 });
defineConstants(HTMLMediaElement, {
  HAVE_NOTHING: 0,
  HAVE_METADATA: 1,
  HAVE_CURRENT_DATA: 2,
  HAVE_FUTURE_DATA: 3,
  HAVE_ENOUGH_DATA: 4,
});

for (const name of ["buffered", "played", "seekable"])
  defineGetter(HTMLMediaElement, name, () => tracks().createTimeRanges());
defineFixedValues(HTMLMediaElement, { duration: NaN, ended: false, seeking: false, error: null });
defineFixedValues(HTMLMediaElement, { networkState: 0, readyState: 0 });

const SETTINGS = { currentTime: 0, volume: 1, muted: false, playbackRate: 1, defaultPlaybackRate: 1, srcObject: null };
for (const [name, initial] of entries(SETTINGS)) {
  defineProperty(HTMLMediaElement.prototype, name, {
    get() {
      return extrasOf(this)[name] ?? initial;
    },
    set(value) {
      extrasOf(this)[name] = value;
    },
    configurable: true,
  });
}

/** @element audio */
export class HTMLAudioElement extends HTMLMediaElement {}

/** @element video */
export class HTMLVideoElement extends HTMLMediaElement {}
reflect(HTMLVideoElement, { booleans: "playsInline disablePictureInPicture", urls: "poster" });
reflectIntegers(HTMLVideoElement, { width: 0, height: 0 });
defineFixedValues(HTMLVideoElement, { videoWidth: 0, videoHeight: 0 });

/** @element track */
export class HTMLTrackElement extends HTMLElement {
  get track() {
    return (extrasOf(this).track ??= tracks().createTextTrack(this.kind, this.label, this.srclang));
  }
  get readyState() {
    return 0;
  }
}
reflect(HTMLTrackElement, { strings: "srclang label", booleans: "default", urls: "src" });
reflectKeywords(HTMLTrackElement, "kind", "subtitles captions descriptions chapters", "subtitles", "metadata");
defineConstants(HTMLTrackElement, { NONE: 0, LOADING: 1, LOADED: 2, ERROR: 3 });

/** @global */
export function Audio(source) {
  const audio = allocateElement(realm.document, "audio", HTML_NS);
  setAttribute(audio, "preload", "auto");
  if (source !== undefined) setAttribute(audio, "src", `${source}`);
  return audio;
}
Audio.prototype = HTMLAudioElement.prototype;
