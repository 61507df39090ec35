// Every sound is synthesised, and each has a twin on the screen.

import { recall } from "./memory.js";

/** @type {AudioContext | null} */
let context = null;

/** Browsers allow sound only after a tap or a key. */
export function unlockSound() {
  claimSpeaker();
  context ??= globalThis.AudioContext ? new AudioContext() : null;
  if (context?.state !== "running") context?.resume().catch(() => {});
}

/** An iPhone's silent switch mutes all but "playback", which in turn stops the player's music. */
function claimSpeaker() {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = recall("muted") ? "ambient" : "playback";
}

export function soundIsUnlocked() {
  return context !== null;
}

/** Null while nothing may be heard. */
export function speaker() {
  claimSpeaker();
  return context?.state === "running" && !recall("muted") ? context : null;
}

/** A struck note. @param {number} hertz @param {number} seconds @param {number} loudness */
function ring(hertz, seconds, loudness, delay = 0) {
  const audio = speaker();
  if (!audio) return;
  const at = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: hertz });
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, at);
  gain.gain.linearRampToValueAtTime(loudness, at + 0.002);
  gain.gain.exponentialRampToValueAtTime(0.0005, at + seconds);
  tone.connect(gain).connect(audio.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

/** Wood: a few unrelated modes that die at once. @param {number} hertz @param {number} loudness */
function knock(hertz, loudness, delay = 0) {
  const pitch = hertz * (0.94 + 0.12 * Math.random());
  for (const [index, ratio] of [1, 1.62, 2.71, 4.13].entries()) {
    ring(pitch * ratio, 0.09 / (1 + index / 2), loudness / (1 + index), delay);
  }
}

/** @param {number[]} notes @param {number} gap */
function tune(notes, gap, seconds = 0.5) {
  for (const [index, hertz] of notes.entries()) {
    ring(hertz, seconds, 0.16, index * gap);
    ring(hertz * 4, seconds / 5, 0.03, index * gap);
  }
}

export const sounds = {
  clack: (loudness = 1) => knock(820, 0.3 * loudness),
  pick: () => knock(1500, 0.08),
  /** @param {number} seconds */
  dice(seconds, loudness = 1) {
    for (const [index, share] of [0, 0.08, 0.38, 0.45, 0.68, 0.74, 0.88, 0.95].entries()) {
      knock(index % 2 ? 1250 : 1050, 0.2 * loudness * (1 - 0.7 * share), share * seconds);
    }
  },
  slam() {
    knock(210, 0.5, 0.22);
    knock(480, 0.3, 0.22);
    knock(300, 0.15, 0.34);
  },
  marble() {
    for (const delay of [0.1, 0.2, 0.28, 0.34]) ring(2400, 0.03, 0.03, delay);
    knock(1400, 0.2, 0.5);
  },
  done: () => tune([587, 440], 0.13),
  yes: () => tune([659, 880], 0.09),
  no: () => tune([415, 311], 0.12),
  turn: () => tune([784], 0),
  call: () => tune([523, 659, 587, 784], 0.15),
  win: () => tune([523, 659, 784, 1047], 0.11, 0.9),
};

/** @param {number | number[]} pattern */
export function buzz(pattern) {
  if (soundIsUnlocked()) navigator.vibrate?.(pattern);
}
