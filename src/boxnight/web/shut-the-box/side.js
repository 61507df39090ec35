// One player's side of the box, as it is shown: nothing gives a roll away before its dice stop.

import { buzz, sounds } from "../kit/device/sound.js";
import { animate, h, write } from "../kit/dom.js";
import { nameOf } from "../kit/people.js";
import { list, say } from "../kit/say.js";
import { announce } from "../kit/voice.js";
import { Dice } from "./dice.js";
import { total } from "./hand.js";
import { Tiles } from "./tiles.js";

/** @import { Table } from "../types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Board, View } from "./types.js" */

export class Side {
  shout = h("span", { class: "shout", hidden: true });
  /** When the dice stop. */
  stillAt = 0;
  /** @type {Board | null} */
  #last = null;
  #round = 0;
  #rattling = false;
  #wasTumbling = false;

  /** @param {Table} table @param {number} seat @param {Hand | null} hand */
  constructor(table, seat, hand) {
    this.table = table;
    this.seat = seat;
    this.hand = hand;
    const { room, play } = this.view;
    this.dice = new Dice(room.people[seat].colour);
    this.tiles = new Tiles(play.rules.tiles, hand ? (tile) => this.tap(tile) : undefined);
    this.board = play.boards[seat];
  }

  /** @returns {View} */
  get view() {
    return this.table.view;
  }

  get tumbling() {
    return this.#rattling || performance.now() < this.stillAt;
  }

  /** What this seat's player may do here, now that the dice have stopped. */
  get can() {
    return this.tumbling ? null : (this.hand?.can ?? null);
  }

  /** @param {number} tile */
  tap(tile) {
    if (this.hand && this.can) this.tiles.refuse(this.hand.tap(tile));
  }

  draw() {
    const { hand } = this;
    const { play, summary } = this.view;
    hand?.follow();
    const real = play.boards[this.seat];
    const last = summary.round === this.#round ? this.#last : null;
    this.#throwDice(real, last);
    const { tumbling } = this;
    const up = real.up.filter((tile) => !hand?.flipped.includes(tile));
    this.board = { ...real, up, done: real.done && (real.out || !tumbling) };
    const lit = this.can && hand ? hand.lit : [];
    const own = play.rules.own_sums && lit.length + (hand?.chosen.length ?? 0) > 0;
    this.tiles.show(
      own ? { up, open: up, chosen: hand?.chosen } : { up, lit, chosen: hand?.chosen },
    );
    if (last) this.#voice(last);
    this.shout.hidden = !this.board.done;
    write(this.shout, say(real.out ? "stb.out" : real.up.length ? "stb.done" : "stb.shut"));
    [this.#last, this.#round, this.#wasTumbling] = [this.board, summary.round, tumbling];
  }

  /** @param {Board} real @param {Board | null} last */
  #throwDice(real, last) {
    const rolling = Boolean(this.hand?.rolling);
    if (last && real.rolls > last.rolls) {
      const duration = this.view.play.rules.tumble_ms;
      this.dice.tumble(real.dice, duration);
      sounds.dice(Math.max(0.3, duration / 1000), this.#loudness);
      this.stillAt = performance.now() + duration;
      setTimeout(() => this.table.redraw(), duration + 5);
      this.#wasTumbling = true;
    } else if (rolling !== this.#rattling) {
      if (rolling) this.dice.rattle();
      else this.dice.settle();
    } else {
      this.dice.show(real.dice);
    }
    this.#rattling = rolling;
  }

  get #loudness() {
    return this.hand || !this.table.hands.length ? 1 : 0.25;
  }

  /** @param {Board} last */
  #voice(last) {
    const { board, hand } = this;
    const name = nameOf(this.view.room, this.seat);
    if (board.up.length < last.up.length) {
      sounds.clack(this.#loudness);
      if (!board.up.length) sounds.slam();
      if (hand) announce(say("stb.tilesUp", { tiles: list(board.up) || say("stb.none") }));
    }
    if (hand && this.#wasTumbling && !this.tumbling && board.must_flip) {
      const flips = hand.play.flips.map((flip) => list(flip));
      const blanks = { dice: list(board.dice), total: total(board.dice), flips: flips.join("; ") };
      announce(say(hand.play.rules.own_sums ? "stb.rolledOnly" : "stb.rolledFlips", blanks));
    }
    if (board.done && !last.done) {
      const word = board.out
        ? "stb.nameIsOut"
        : board.up.length
          ? "stb.nameIsDone"
          : "stb.nameShut";
      announce(say(word, { name }));
      if (board.up.length) sounds.done();
      if (hand) buzz(120);
      const size = (/** @type {number} */ n) => `rotate(var(--askew)) scale(${n})`;
      const pop = [
        { transform: size(0.2), opacity: 0 },
        { transform: size(1.7), opacity: 1, offset: 0.2 },
        { transform: size(1.5), offset: 0.8 },
        { transform: size(1) },
      ];
      animate(this.shout, pop, { duration: 1300, easing: "ease-out" });
    }
  }
}
