// Keeps the screen on while nobody touches it.

import { h } from "../dom.js";
import { say } from "../say.js";

export function stayAwake() {
  const ask = navigator.wakeLock ? () => navigator.wakeLock.request("screen") : blankVideo();
  const askIfSeen = () => document.hidden || ask().catch(() => {});
  document.addEventListener("visibilitychange", askIfSeen);
  // Some browsers agree only after a tap.
  addEventListener("click", askIfSeen, { once: true });
  askIfSeen();
}

/** A TV's own screen saver may take no notice of a video. */
export function sleepNote() {
  return navigator.wakeLock ? null : h("small", "sleep-note", say("keepAwake"));
}

/** Plain http has no wake lock, but browsers stay awake for a live video, however small. */
function blankVideo() {
  const canvas = h("canvas", { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const video = h("video", { class: "awake", playsinline: true, "aria-hidden": true });
  video.muted = true;
  document.body.append(video);
  return async () => {
    video.srcObject ??= canvas.captureStream();
    pen?.fillRect(0, 0, 2, 2); // a stream has a frame only once it is drawn on
    await video.play();
  };
}
