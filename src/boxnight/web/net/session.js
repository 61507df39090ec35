// This device's stay in a room: a line for each of its players, or one to watch.

import { noteVisit, visitTo } from "../kit/device/memory.js";
import { say } from "../kit/say.js";
import { complain, toast } from "../kit/voice.js";
import { glance, sit } from "./api.js";
import { Line } from "./line.js";

export class Session {
  /** @type {Line[]} */
  lines = [];
  /** @type {number[]} */
  here = [];
  hasScreen = false;
  /** The number of the game whose last round this device has finished looking at. */
  finished = 0;
  /** What the server says, if it is back without this room. */
  loss = "";
  /** How often the server has come back with less than it had. */
  rewinds = 0;
  /** @type {(seat: number | null, show: any) => void} */
  onShow = () => {};
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** The lines whose person is in the room. @type {Set<Line>} */
  #present = new Set();
  #drawing = false;

  /** @param {string} code @param {boolean} isScreen */
  constructor(code, isScreen) {
    this.code = code;
    this.isScreen = isScreen;
    if (isScreen) this.#open({ screen: true, token: visitTo(code).screenToken });
    this.#openForPlayers();
    if (!this.lines.length) this.#open({});
    const wake = () => {
      if (!document.hidden) for (const line of this.lines) line.check(3000);
    };
    // Someone may sit down in another tab.
    addEventListener("storage", () => this.#openForPlayers());
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /** The line with the latest news. */
  get line() {
    const online = this.lines.filter((line) => line.online);
    const lines = online.length ? online : this.lines;
    return lines.reduce((best, line) => (line.seq > best.seq ? line : best));
  }

  get view() {
    return this.line.view;
  }

  /** The lines of this device's people, whether they sit or stand. */
  get own() {
    return this.lines.filter((line) => line.view?.me != null);
  }

  /** Nobody at this device is in the room, or on their way in. */
  get isOutside() {
    return !this.own.length && this.lines.every((line) => line.view || !line.hello.token);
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

  /** The newcomer's line, once it has a view. @param {string} name @param {number} [was] */
  async sit(name, was) {
    try {
      const token = await sit(this.code, name, was);
      this.#openForPlayers();
      const line = this.lines.find(({ hello }) => hello.token === token);
      return (await line?.act({ do: "ping" })) ? line : null;
    } catch (error) {
      complain(error);
      return null;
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

  /** At most once a frame. A tab behind another has no frames, but must still follow the game. */
  redraw() {
    const draw = () => {
      if (!this.#drawing) return;
      this.#drawing = false;
      if (this.view) for (const watcher of this.#watchers) watcher();
    };
    if (document.hidden) setTimeout(draw);
    else if (!this.#drawing) requestAnimationFrame(draw);
    this.#drawing = true;
  }

  /** The shared screen knows no secret, so it never connects for a player. */
  #openForPlayers() {
    const { tokens, screenToken } = visitTo(this.code);
    for (const token of this.isScreen ? [] : [...tokens, screenToken]) {
      if (token && !this.lines.some(({ hello }) => hello.token === token)) this.#open({ token });
    }
  }

  /** @param {Line["hello"]} hello */
  #open(hello) {
    const line = new Line(this.code, hello, (message) => this.#hear(line, message));
    this.lines.push(line);
  }

  /** @param {Line} line @param {any} message */
  #hear(line, message) {
    switch (message.type) {
      case "reply":
        return;
      case "show":
        if (line === this.lines[0]) this.onShow(message.seat, message.show);
        return;
      case "presence":
        [this.here, this.hasScreen] = [message.here, message.screen];
        break;
      case "offline":
        // A socket is not told why it is refused.
        if (line === this.lines[0])
          glance(this.code).then(
            () => (this.loss = ""),
            ({ status, message }) => (this.loss = [404, 410].includes(status) ? message : ""),
          );
        break;
      case "rewound":
        this.rewinds++;
        this.finished = 0;
        toast(say("rewound"));
        break;
      case "unwelcome":
        this.lines = this.lines.filter((other) => other !== line);
        if (!line.view || this.#present.has(line)) this.#left(line);
        if (!this.lines.length) this.#open({ screen: this.isScreen });
        break;
      case "view":
        // Whoever is removed stays on the line, since the host may undo it.
        if (line.view.me === null && this.#present.has(line)) this.#left(line);
        if (line.view.me !== null && !this.#present.has(line)) this.#came(line);
        if (line.view.seat !== null) this.#sat(line);
    }
    this.redraw();
  }

  /** @param {Line} line */
  #came(line) {
    const [{ tokens, screenToken }, token] = [visitTo(this.code), String(line.hello.token)];
    const kept =
      this.isScreen || token === screenToken
        ? { screenToken: token }
        : { tokens: [...new Set([...tokens, token])] };
    noteVisit(this.code, { ...kept, was: Number(line.view.me) });
    this.#present.add(line);
    for (const other of this.lines) if (!other.hello.token) other.close();
    this.lines = this.lines.filter((other) => other.hello.token);
  }

  /** A host who sits down, in any tab, is no longer the shared screen. @param {Line} line */
  #sat(line) {
    const { tokens, screenToken } = visitTo(this.code);
    if (screenToken && screenToken === line.hello.token)
      noteVisit(this.code, {
        tokens: [...new Set([...tokens, screenToken])],
        screenToken: undefined,
      });
    if (!this.isScreen) return;
    line.close();
    this.lines = [];
    this.#open({ screen: true });
  }

  /** @param {Line} line */
  #left(line) {
    const { tokens, screenToken } = visitTo(this.code);
    const kept = tokens.filter((token) => token !== line.hello.token);
    const wasScreen = screenToken === line.hello.token;
    noteVisit(this.code, wasScreen ? { screenToken: undefined } : { tokens: kept });
    this.#present.delete(line);
    if (this.isOutside) toast(say("seatGone"));
  }
}
