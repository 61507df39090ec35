// One socket to a room. It heals itself, and sends again whatever was not yet acknowledged.

import { say } from "../kit/say.js";
import { toast } from "../kit/voice.js";
import { HOME, Refusal } from "./api.js";

/** @import { View } from "../types.js" */

const NOT_WELCOME = 4001;
const PING_MS = 10_000;
const SILENCE_MS = 8000;
const LONGEST_RETRY_MS = 4000;

export class Line {
  /** @type {View} */
  view = /** @type {any} */ (null);
  seq = 0;
  viewAt = 0;
  online = false;
  #url;
  #hear;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, settle: (message: any) => void }>} */
  #waiting = new Map();
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #pings = setInterval(() => this.check(), PING_MS);

  /**
   * @param {string} code
   * @param {{ token?: string, screen?: boolean }} hello
   * @param {(message: any) => void} hear Also told "offline", "unwelcome" and "rewound".
   */
  constructor(code, hello, hear) {
    this.hello = hello;
    this.#url = new URL(`api/rooms/${code}/ws`, HOME).href.replace(/^http/, "ws");
    this.#hear = hear;
    this.#connect();
  }

  /** Whether it was done. The player is told of a refusal, unless play has merely moved on.
   * @param {object} request */
  async act(request, { tellIfStale = false } = {}) {
    const answer = await this.#send(request);
    if (answer.type === "refused" && (tellIfStale || !answer.stale)) toast(answer.error);
    return answer.type === "ack";
  }

  /** An action that holds only for the moment now on the screen. @param {object} request */
  move(request, moment = this.view.moment) {
    return this.act({ ...request, moment });
  }

  /** A deed that holds only while the round, or the pause, in which it was offered lasts.
   * @param {object} request @param {string} stage */
  rule(request, stage) {
    return this.act({ ...request, moment: stage }, { tellIfStale: true });
  }

  /** @param {string} query @returns {Promise<any>} */
  async ask(query, fields = {}) {
    const answer = await this.#send({ query, ...fields });
    if (answer.type === "refused") throw new Refusal(answer.error);
    return answer.reply;
  }

  /** A phone that has slept may hold a socket that is dead and does not know it. */
  check(patience = SILENCE_MS) {
    if (!this.#socket) return this.#connect();
    if (this.online) this.#socket.send('{"do":"ping"}');
    this.#silence ||= setTimeout(() => this.#lose(), patience);
  }

  close() {
    clearInterval(this.#pings);
    this.#drop();
    this.#giveUp();
  }

  #giveUp() {
    for (const { settle } of this.#waiting.values()) {
      settle({ type: "refused", stale: true, error: say("unreachable") });
    }
    this.#waiting.clear();
  }

  /** @param {object} request @returns {Promise<any>} */
  #send(request) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const text = JSON.stringify({ id, ...request });
    if (this.online) this.#socket?.send(text);
    return new Promise((settle) => this.#waiting.set(id, { text, settle }));
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.hello));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code !== NOT_WELCOME) return this.#lose();
      this.close();
      this.#hear({ type: "unwelcome" });
    };
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (message.type === "view") {
      // A restored backup is behind what this page has seen, and has acted on.
      if (message.seq < this.seq) {
        this.#giveUp();
        this.#hear({ type: "rewound" });
      }
      if (!this.online) for (const { text } of this.#waiting.values()) this.#socket?.send(text);
      this.online = true;
      this.#failures = 0;
      [this.view, this.seq, this.viewAt] = [message.view, message.seq, performance.now()];
    }
    this.#waiting.get(message.id)?.settle(message);
    this.#waiting.delete(message.id);
    this.#hear(message);
  }

  #lose() {
    this.#drop();
    const wait = Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    this.#hear({ type: "offline" });
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#silence = 0;
    this.online = false;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
  }
}
