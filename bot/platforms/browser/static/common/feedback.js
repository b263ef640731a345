// Quiet sounds, which are made here from a few tones, and vibration.

import { isOn } from "./storage.js";
import { vibrateInTelegram } from "./telegram.js";

/** @type {Record<"move" | "deal" | "run" | "win" | "news" | "error", [hertz: number[], secondsEach: number]>} */
const SOUNDS = {
  move: [[330], 0.05],
  deal: [[392, 370, 349, 330, 311], 0.06],
  run: [[523, 659, 784], 0.09],
  win: [[523, 659, 784, 1047, 1319], 0.13],
  news: [[880, 1175], 0.11],
  error: [[170], 0.1],
};
const LOUDNESS = 0.05;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} event */
export function feedback(event) {
  const hasBeenTouched = navigator.userActivation?.hasBeenActive ?? true;
  if (!hasBeenTouched) return;
  if (isOn("haptics")) {
    const kind = event === "error" ? "error" : SOUNDS[event][1] > 0.08 ? "success" : "tap";
    if (!vibrateInTelegram(kind)) navigator.vibrate?.(kind === "tap" ? 8 : 30);
  }
  if (isOn("sounds")) sound(...SOUNDS[event]);
}

/**
 * @param {number[]} pitches
 * @param {number} step
 */
function sound(pitches, step) {
  audio ??= new AudioContext();
  audio.resume();
  for (const [at, frequency] of pitches.entries()) {
    const start = audio.currentTime + at * step;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(LOUDNESS, start)
      .exponentialRampToValueAtTime(0.001, start + 2 * step);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * step);
  }
}
