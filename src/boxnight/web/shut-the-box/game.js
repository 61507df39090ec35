// Shut the Box on a screen: picks the layout for whoever is at this device, and keeps it drawn.

import { tickBox } from "../kit/choices.js";
import { recall, remember } from "../kit/device/memory.js";
import { sounds } from "../kit/device/sound.js";
import { button, fill, h, range } from "../kit/dom.js";
import { botPlays, nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { announce } from "../kit/voice.js";
import { boardLayout } from "./board.js";
import { Controls } from "./controls.js";
import { Hand, playsAlone } from "./hand.js";
import { phoneLayout } from "./phone.js";
import { Result } from "./result.js";
import { openGameReview, solitaireWord } from "./review/review.js";
import { Side } from "./side.js";
import { fitsABoard } from "./tiles.js";

/** @import { GameModule, Screen, Table } from "../types.js" */
/** @import { View } from "./types.js" */

const PASS_MS = 2000;
const TILE_KEYS = "1234567890-=";

/** @implements {Screen} */
class ShutTheBox {
  el = h("div", "stb");
  /** @type {Side[]} */
  #sides = [];
  /** @type {Controls[]} */
  #controls = [];
  #layout = { el: h("div"), draw() {} };
  #laidFor = "";
  /** Who has the device, when it is passed round. @type {number | null} */
  #holder = null;
  #passAt = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.result = new Result(table);
  }

  draw() {
    const seats = this.#seatsInHand();
    const { view, hands } = this.table;
    const key = `${seats} of ${view.play.boards.length} ${hands.length > 1}`;
    if (key !== this.#laidFor) this.#lay(seats);
    this.#laidFor = key;
    for (const side of this.#sides) side.draw();
    this.result.draw(this.#sides);
    for (const controls of this.#controls) controls.draw();
    this.#layout.draw();
    this.el.toggleAttribute("data-result", this.result.shown);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const own = this.#controls.find(({ side }) => side.can) ?? this.#controls[0];
    const onOtherControl =
      event.target instanceof Element && event.target.closest(".button, .round, .hint");
    if (!own || event.repeat) return;
    if (event.key === " " && !onOtherControl && own.side.can !== "flip") {
      event.preventDefault();
      if (this.result.shown) this.result.goOn();
      else if (own.side.can) own.hand.roll();
    } else if (event.key.toLowerCase() === "o") {
      if (own.side.can && own.hand.play.dice_counts.includes(1)) own.hand.roll(1);
    } else if (event.key === "Escape" || event.key === "Backspace") {
      own.hand.undo();
    } else if (event.key.length === 1 && TILE_KEYS.includes(event.key)) {
      own.side.tap(TILE_KEYS.indexOf(event.key) + 1);
    }
  }

  close() {
    this.result.close();
  }

  /** In turns, or if it is small, a shared device belongs to one player at a time. */
  #seatsInHand() {
    /** @type {View} */
    const { play, room } = this.table.view;
    const seats = this.table.hands
      .map((line) => Number(line.view.seat))
      .filter((seat) => seat < play.boards.length);
    if (seats.length < 2 || (play.rules.pace !== "turns" && fitsABoard())) return seats;
    const due = seats.filter(
      (seat) => play.waiting_for.includes(seat) && !botPlays(this.table.view, seat),
    );
    const next = due.find((seat) => seat === this.#holder) ?? due[0];
    if (this.#holder === null || !seats.includes(this.#holder)) this.#holder = next ?? seats[0];
    if (next === undefined || next === this.#holder) {
      this.#passAt = 0;
    } else if (!this.#passAt && play.boards[this.#holder].done) {
      // Their dead roll stays in sight for a moment first.
      const wait = play.rules.tumble_ms + PASS_MS;
      this.#passAt = performance.now() + wait;
      setTimeout(() => this.table.redraw(), wait + 5);
    } else if (performance.now() >= this.#passAt) {
      [this.#holder, this.#passAt] = [next, 0];
      sounds.turn();
      announce(say("stb.passTo", { name: nameOf(room, next) }));
    }
    return [this.#holder];
  }

  /** @param {number[]} seats */
  #lay(seats) {
    const { table } = this;
    this.#sides = range(table.view.play.boards.length).map((seat) => {
      const line = seats.includes(seat) && table.hands.find(({ view }) => view.seat === seat);
      return new Side(table, seat, line ? new Hand(line, () => table.redraw()) : null);
    });
    this.#controls = this.#sides.flatMap((side) =>
      side.hand ? new Controls(side, side.hand) : [],
    );
    this.#layout =
      this.#controls.length === 1
        ? phoneLayout(this.#sides, this.#controls[0], this.result, table.hands.length > 1)
        : boardLayout(this.#sides, this.#controls, this.result);
    fill(this.el, this.#layout.el);
  }
}

/** @type {GameModule["screen"]} */
export const screen = (table) => new ShutTheBox(table);

/** @type {GameModule["points"]} */
export const points = (view) => view.summary.wins;

export { pointsWord } from "./phone.js";

/** @type {GameModule["helps"]} */
export const helps = ({ hands: [line] }) =>
  line &&
  !line.view.play.rules.coach &&
  playsAlone(line.view) &&
  tickBox(say("stb.coach"), recall("coach"), (on) => remember("coach", on));

/** @type {GameModule["hostDeeds"]} */
export const hostDeeds = () => [];

/** @type {GameModule["afterword"]} */
export const afterword = ({ hands, view, line }) => [
  view.room.people.length === 1 && solitaireWord(line),
  hands.length > 0 && button(say("stb.luckOrSkill"), () => openGameReview(hands), "button brass"),
];
