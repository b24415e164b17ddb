// What players read from an idle media element. https://html.spec.whatwg.org/multipage/media.html#timed-text-tracks
import { EventTarget } from "../dom/event-target.js";
import { STATE, extrasOf } from "../dom/fields.js";
import { createIndexed, makeIterable } from "../webidl/indexed.js";
import { defineConstants } from "../webidl/interfaces.js";
import { assign } from "../webidl/intrinsics.js";

function noSuchRange() {
  throw new DOMException("The index is not less than the number of ranges", "IndexSizeError");
}

/** @global */
export class TimeRanges {
  get length() {
    return 0;
  }
  start() {
    noSuchRange();
  }
  end() {
    noSuchRange();
  }
}

/** @global */
export class MediaError {}
defineConstants(MediaError, {
  MEDIA_ERR_ABORTED: 1,
  MEDIA_ERR_NETWORK: 2,
  MEDIA_ERR_DECODE: 3,
  MEDIA_ERR_SRC_NOT_SUPPORTED: 4,
});

/** @global */
export class TextTrackCue extends EventTarget {}

/** @global */
export class VTTCue extends TextTrackCue {
  constructor(startTime, endTime, text) {
    super();
    assign(this, { id: "", startTime, endTime, text });
  }
}

/** @global */
export class TextTrack extends EventTarget {
  id = "";
  mode = "disabled";
  cues = [];
  activeCues = [];
  addCue(cue) {
    this.cues.push(cue);
  }
  removeCue(cue) {
    this.cues = this.cues.filter((other) => other !== cue);
  }
}

/** @global */
export class TextTrackList extends EventTarget {
  get length() {
    return this[STATE].length();
  }
  getTrackById(id) {
    return this[STATE].tracks.find((track) => track.id === id) ?? null;
  }
}
makeIterable(TextTrackList);

export const createTimeRanges = () => new TimeRanges();

export const createTextTrack = (kind, label, language) => assign(new TextTrack(), { kind, label, language });

export function textTracksOf(media) {
  const tracks = [];
  const source = { tracks, length: () => tracks.length, item: (index) => tracks[index] };
  return (extrasOf(media).textTracks ??= createIndexed(TextTrackList, source));
}

export function addTextTrack(media, kind, label, language) {
  const track = assign(createTextTrack(kind, label, language), { mode: "hidden" });
  textTracksOf(media)[STATE].tracks.push(track);
  return track;
}
