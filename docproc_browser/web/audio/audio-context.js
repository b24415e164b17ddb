// Silent: games and players build their graph at start-up, before they show anything. https://webaudio.github.io/web-audio-api/
import { EventTarget } from "../dom/event-target.js";
import { elapsed } from "../html/clock.js";
import { defineEventHandlers } from "../html/event-handlers.js";
import { assign, entries } from "../webidl/intrinsics.js";

const SAMPLE_RATE = 44100;
const POSITION = { positionX: 0, positionY: 0, positionZ: 0 };
const ANALYSES = "getByteFrequencyData getByteTimeDomainData getFloatFrequencyData getFloatTimeDomainData";
const AUTOMATION =
  "setValueAtTime linearRampToValueAtTime exponentialRampToValueAtTime setTargetAtTime setValueCurveAtTime " +
  "cancelScheduledValues cancelAndHoldAtTime";

/** By what follows `create` in the context's method: the node's parameters, and its methods. */
const NODES = {
  Analyser: [{}, ANALYSES],
  BiquadFilter: [{ frequency: 350, detune: 0, Q: 1, gain: 0 }, "getFrequencyResponse"],
  BufferSource: [{ playbackRate: 1, detune: 0 }, "start stop"],
  ChannelMerger: [{}],
  ChannelSplitter: [{}],
  ConstantSource: [{ offset: 1 }, "start stop"],
  Convolver: [{}],
  Delay: [{ delayTime: 0 }],
  DynamicsCompressor: [{ threshold: -24, knee: 30, ratio: 12, attack: 0.003, release: 0.25 }],
  Gain: [{ gain: 1 }],
  MediaElementSource: [{}],
  Oscillator: [{ frequency: 440, detune: 0 }, "start stop setPeriodicWave"],
  Panner: [POSITION, "setPosition setOrientation"],
  ScriptProcessor: [{}],
  StereoPanner: [{ pan: 0 }],
  WaveShaper: [{}],
};

function equip(object, parameters, methods = undefined) {
  for (const [name, value] of entries(parameters))
    object[name] = assign(new AudioParam(), { value, defaultValue: value });
  for (const name of methods?.split(" ") ?? []) object[name] = () => {};
  return object;
}

/** @global */
export class AudioParam {}
for (const name of AUTOMATION.split(" ")) {
  AudioParam.prototype[name] = function () {
    return this;
  };
}

/** @global */
export class AudioNode extends EventTarget {
  channelCount = 2;
  constructor(context) {
    super();
    this.context = context;
  }
  connect(destination) {
    return destination;
  }
  disconnect() {}
}

/** @global */
export class AudioBuffer {
  #channels = [];
  constructor({ numberOfChannels = 1, length, sampleRate }) {
    assign(this, { numberOfChannels, length, sampleRate, duration: length / sampleRate });
  }
  getChannelData(channel) {
    return (this.#channels[channel] ??= new Float32Array(this.length));
  }
  copyToChannel(source, channel, start = 0) {
    this.getChannelData(channel).set(source.subarray(0, this.length - start), start);
  }
}

/** It stays suspended, as it does until a visitor has clicked. @global */
export class AudioContext extends EventTarget {
  state = "suspended";
  sampleRate = SAMPLE_RATE;
  baseLatency = 0;
  destination = new AudioNode(this);
  listener = equip({}, POSITION, "setPosition setOrientation");
  get currentTime() {
    return elapsed() / 1000;
  }
  createBuffer(numberOfChannels, length, sampleRate) {
    return new AudioBuffer({ numberOfChannels, length, sampleRate });
  }
  createPeriodicWave() {
    return {};
  }
  async decodeAudioData(_data, onSuccess = undefined) {
    const silence = await this.createBuffer(1, 1, SAMPLE_RATE);
    onSuccess?.(silence);
    return silence;
  }
  async resume() {}
  async suspend() {}
  async close() {
    this.state = "closed";
  }
}
defineEventHandlers(AudioContext, "statechange");
for (const [kind, [parameters, methods]] of entries(NODES)) {
  AudioContext.prototype[`create${kind}`] = function () {
    const node = equip(new AudioNode(this), parameters, methods);
    return kind === "Analyser" ? assign(node, { fftSize: 2048, frequencyBinCount: 1024 }) : node;
  };
}
