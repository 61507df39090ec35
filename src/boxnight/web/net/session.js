// This device's stay in a room: a line for each of its players, or one to watch.

import { noteVisit, visitTo } from "../kit/memory.js";
import { say } from "../kit/say.js";
import { complain, toast } from "../kit/voice.js";
import { sit } from "./api.js";
import { Line } from "./line.js";

export class Session {
  /** @type {Line[]} */
  lines = [];
  /** @type {number[]} */
  here = [];
  hasScreen = false;
  /** The number of the game whose last round this device has finished looking at. */
  finished = 0;
  /** @type {(seat: number | null, show: any) => void} */
  onShow = () => {};
  /** @type {Set<() => void>} */
  #watchers = new Set();
  #drawing = false;

  /** @param {string} code @param {boolean} isScreen */
  constructor(code, isScreen) {
    this.code = code;
    this.isScreen = isScreen;
    const { tokens, screenToken } = visitTo(code);
    // The shared screen knows no secret, so it never connects for a player.
    if (isScreen) this.#open({ screen: true, token: screenToken });
    else for (const token of tokens) this.#open({ token });
    if (!this.lines.length) this.#open({});
    const wake = () => {
      if (!document.hidden) for (const line of this.lines) line.check(3000);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /** The line with the latest news. */
  get line() {
    return this.lines.reduce((best, line) => (line.seq > best.seq ? line : best));
  }

  get view() {
    return this.line.view;
  }

  /** The lines of this device's people, whether they sit or stand. */
  get own() {
    return this.lines.filter((line) => line.view?.me != null);
  }

  /** The lines that hold a seat, in seat order. */
  get hands() {
    const { room, play } = this.view;
    // Just as a game starts or is put away, one line may be ahead of another.
    const inStep = (/** @type {Line} */ { view }) =>
      view.room.games === room.games && !view.play === !play;
    return this.own
      .filter((line) => line.view.seat !== null && inStep(line))
      .sort((one, other) => Number(one.view.seat) - Number(other.view.seat));
  }

  /** @returns {Line | null} */
  get hostLine() {
    return this.own.find((line) => line.view.me === this.view.room.host) ?? null;
  }

  /** @param {string} name */
  async sit(name) {
    try {
      this.#open({ token: await sit(this.code, name) });
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  finish() {
    this.finished = this.view.room.games;
    this.redraw();
  }

  /** Gives the means to stop watching. @param {() => void} draw */
  watch(draw) {
    this.#watchers.add(draw);
    this.redraw();
    return () => this.#watchers.delete(draw);
  }

  /** At most once a frame. */
  redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      if (this.view) for (const draw of this.#watchers) draw();
    });
  }

  /** @param {Line["hello"]} hello */
  #open(hello) {
    const line = new Line(this.code, hello, (message) => this.#hear(line, message));
    this.lines.push(line);
  }

  /** @param {Line} line @param {any} message */
  #hear(line, message) {
    if (message.type === "show") {
      if (line === this.lines[0]) this.onShow(message.seat, message.show);
      return;
    }
    if (message.type === "presence") [this.here, this.hasScreen] = [message.here, message.screen];
    const shownOut = message.type === "view" && line.view.me === null;
    if (line.hello.token && (shownOut || message.type === "unwelcome")) this.#forget(line);
    else if (message.type === "view" && line.hello.token) this.#dropWatchers();
    if (message.type !== "reply") this.redraw();
  }

  #dropWatchers() {
    for (const line of this.lines) if (!line.hello.token) line.close();
    this.lines = this.lines.filter((line) => line.hello.token);
  }

  /** @param {Line} line */
  #forget(line) {
    const tokens = visitTo(this.code).tokens.filter((token) => token !== line.hello.token);
    noteVisit(this.code, this.isScreen ? { screenToken: undefined } : { tokens });
    line.close();
    this.lines = this.lines.filter((other) => other !== line);
    if (this.lines.length) return;
    this.#open({ screen: this.isScreen });
    toast(say("seatGone"));
  }
}
