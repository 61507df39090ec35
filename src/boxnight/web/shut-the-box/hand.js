// What one player's taps mean. A certain result shows at once; no tap can make an illegal flip.

import { recall } from "../kit/device/memory.js";
import { sounds } from "../kit/device/sound.js";
import { botPlays, onlyBotsBeside } from "../kit/people.js";
import { say } from "../kit/say.js";

/** @import { Line } from "../net/line.js" */
/** @import { Play } from "./types.js" */

/**
 * @typedef {object} Hints
 * @property {{ tiles: number[], chance: number, best: boolean }[]} flips
 * @property {{ count: number, chance: number, best: boolean }[]} dice
 */

/** @param {number[]} numbers */
export function total(numbers) {
  return numbers.reduce((sum, each) => sum + each, 0);
}

/** With no other person to mind, the coach is the player's own affair. @param {Line["view"]} view */
export function playsAlone(view) {
  return onlyBotsBeside(view, [view.seat]);
}

export class Hand {
  /** @type {number[]} */
  chosen = [];
  /** Flipped here, and on their way to the server. @type {number[]} */
  flipped = [];
  rolling = false;
  /** A wrong sum, for a player who does their own. */
  slip = "";
  /** @type {Hints | null} */
  hints = null;
  /** @type {string | null} */
  #moment = null;
  #hintsAsked = false;
  #flipping = Promise.resolve();

  /** @param {Line} line @param {() => void} redraw */
  constructor(line, redraw) {
    this.line = line;
    this.redraw = redraw;
  }

  /** @returns {Play} */
  get play() {
    return this.line.view.play;
  }

  get can() {
    const { view } = this.line;
    if (this.rolling || view.seat === null || botPlays(view, view.seat)) return null;
    if (!this.flipped.length) return this.play.can;
    // Where a roll is sure to follow the flip, a quick player need not wait for the server.
    const { rules, boards } = this.play;
    const tilesLeft = boards[view.seat].up.some((tile) => !this.flipped.includes(tile));
    return tilesLeft && rules.pace !== "together" && rules.one_die === "never" ? "roll" : null;
  }

  get coached() {
    return this.play.rules.coach || (recall("coach") && playsAlone(this.line.view));
  }

  /** The tiles that could be part of a flip, given those already chosen. */
  get lit() {
    const fits = (/** @type {number[]} */ flip) => this.chosen.every((tile) => flip.includes(tile));
    return this.can === "flip" ? this.play.flips.filter(fits).flat() : [];
  }

  /** Forgets the moment that has passed. */
  follow() {
    const { moment } = this.line.view;
    if (moment !== this.#moment) this.#clear();
    if (moment !== this.#moment || !this.coached) [this.hints, this.#hintsAsked] = [null, false];
    this.#moment = moment;
    const choices = this.play.flips.length || this.play.dice_counts.length > 1;
    if (!this.coached || !choices || this.#hintsAsked) return;
    this.#hintsAsked = true;
    this.line.ask("hints").then(
      (hints) => {
        if (moment === this.#moment) this.hints = hints;
        this.redraw();
      },
      () => {},
    );
  }

  /** @param {number} [count] */
  async roll(count) {
    if (this.can === "roll" && this.flipped.length) {
      await this.#flipping;
      this.follow();
    }
    if (this.can !== "roll") return;
    this.rolling = true;
    this.#send({ do: "roll", count });
  }

  /** The tiles to shake their heads, if the tap made a wrong sum. @param {number} tile */
  tap(tile) {
    const { rules, boards, flips } = this.play;
    const board = boards[this.line.view.seat ?? 0];
    const open = rules.own_sums ? board.up : this.lit;
    if (this.can !== "flip" || !open.includes(tile)) return [];
    const chosen = this.chosen.includes(tile)
      ? this.chosen.filter((other) => other !== tile)
      : [...this.chosen, tile];
    const [made, rolled] = [total(chosen), total(board.dice)];
    const most = rules.flip === "any" ? Infinity : rules.flip;
    const wrong = made > rolled || chosen.length > most;
    const tooMany = chosen.length > most || (chosen.length === most && made < rolled);
    const sum = chosen.join(" + ");
    const slip = tooMany ? "stb.twoAtMost" : chosen.length > 1 ? "stb.slip" : "stb.tooHigh";
    this.slip = wrong || tooMany ? say(slip, { sum, made }) : "";
    this.chosen = wrong ? [] : chosen;
    if (
      flips.some((flip) => flip.length === chosen.length && flip.every((t) => chosen.includes(t)))
    ) {
      this.flip(chosen);
    } else {
      sounds.pick();
      this.redraw();
    }
    return wrong ? chosen : [];
  }

  undo() {
    this.chosen = [];
    this.redraw();
  }

  /** @param {number[]} tiles */
  flip(tiles) {
    if (this.can !== "flip") return;
    [this.chosen, this.flipped, this.slip, this.hints] = [[], tiles, "", null];
    this.#flipping = this.#send({ do: "flip", tiles });
  }

  /** @param {object} request */
  async #send(request) {
    const moment = this.#moment;
    this.redraw();
    if (!(await this.line.move(request, moment)) && moment === this.#moment) this.#clear();
    this.redraw();
  }

  #clear() {
    [this.chosen, this.flipped, this.rolling, this.slip] = [[], [], false, ""];
  }
}
