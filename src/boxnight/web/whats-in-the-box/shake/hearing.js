// Plays the slices of a shake end to end.

import { speaker } from "../../kit/device/sound.js";

/** @import { Sound } from "../types.js" */

const RATE = 32_000;
const CUSHION = 0.05; // seconds, against a slice that comes a little late
const MOST_BEHIND = 0.25;
let nextAt = 0;

/** @param {Sound} sound */
export function secondsOf({ pcm }) {
  return (pcm.length * 3) / 4 / 2 / RATE;
}

/** @param {Sound} sound */
export function hear(sound) {
  const audio = speaker();
  if (!audio) return;
  const bytes = Uint8Array.from(atob(sound.pcm), (letter) => letter.charCodeAt(0));
  const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(samples, 0);
  const now = audio.currentTime;
  // After a stall, catching up with the hand matters more than a seamless sound.
  if (nextAt < now || nextAt > now + MOST_BEHIND) nextAt = now + CUSHION;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(nextAt);
  nextAt += buffer.duration;
}

/** A vibration pattern: on, off, on, and so forth, in milliseconds. @param {Sound} sound */
export function pulses({ knocks }) {
  const pattern = [0];
  let at = -CUSHION * 1000;
  for (const [ms, strength] of knocks) {
    if (ms <= at) continue;
    pattern.push(ms - at, 10 * strength);
    at = ms + 10 * strength;
  }
  return pattern;
}
