// @ts-check
// The table's sounds. They are synthesised, so there is nothing to download.

import { keep, recall } from "../storage.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {AudioContext | undefined} */
let context;

const isOn = () => recall("sounds") !== false;

/**
 * Plays a source, which swells to `volume` within `rise` and has died away after `seconds`.
 * @param {AudioScheduledSourceNode} source
 * @param {BiquadFilterOptions} filter
 * @param {{ volume: number, rise: number, seconds: number, delay?: number }} shape
 */
function voice(source, filter, { volume, rise, seconds, delay = 0 }) {
  const audio = source.context;
  const start = audio.currentTime + delay;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + rise);
  level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  source.connect(new BiquadFilterNode(audio, filter)).connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * Card on cloth: noise around a frequency.
 * @type {(frequency: number, shape: Parameters<typeof voice>[2]) => (audio: AudioContext) => void}
 */
const rustle = (frequency, shape) => (audio) => {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * shape.seconds), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  voice(new AudioBufferSourceNode(audio, { buffer }), { type: "bandpass", frequency }, shape);
};

/**
 * Soft bells, one after another. Each note is in semitones above the C of 523 Hz.
 * @type {(notes: number[], volume: number, seconds: number) => (audio: AudioContext) => void}
 */
const chime = (notes, volume, seconds) => (audio) =>
  notes.forEach((note, index) => {
    const bell = new OscillatorNode(audio, { type: "triangle", frequency: 523.25 * 2 ** (note / 12) });
    voice(bell, { frequency: 2400 }, { volume, rise: 0.008, seconds, delay: index * 0.11 });
  });

const SOUNDS = {
  card: rustle(1700, { volume: 0.3, rise: 0.003, seconds: 0.09 }),
  trick: rustle(900, { volume: 0.14, rise: 0.09, seconds: 0.4 }),
  turn: chime([7], 0.04, 0.45),
  nil: chime([4, 7, 12], 0.06, 0.9),
  moon: chime([-3, 4, 9, 11, 16], 0.05, 1.4),
  win: chime([0, 4, 7, 12, 7, 12, 16], 0.06, 1.2),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} name */
export function playSound(name) {
  // A context that is not running would save its sounds up, and play them all at once.
  if (isOn() && !document.hidden && context?.state === "running") SOUNDS[name](context);
}

/** A browser warns of audio that is started before the first tap, and Safari starts it only during one. */
function wake() {
  if (!isOn() || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  // With no loudspeaker the table is silent, and no worse.
  if (context.state !== "running") context.resume().catch(() => {});
}

/**
 * Sounds can be heard from the first tap or key until `signal` aborts.
 * @param {AbortSignal} signal
 */
export function allowSounds(signal) {
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { signal, capture: true });
  signal.addEventListener("abort", () => context?.suspend().catch(() => {}));
  wake();
}

export function soundField() {
  function onchange() {
    keep("sounds", box.checked);
    wake();
  }
  const box = h("input", { type: "checkbox", checked: isOn(), onchange });
  return field("Sounds", box);
}
