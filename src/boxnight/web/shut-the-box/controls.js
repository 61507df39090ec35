// What lies under a player's thumb: what to do now, the coach's chances, and Roll.

import { button, enable, h, quickButton, refill, write } from "../kit/dom.js";
import { namesOf } from "../kit/people.js";
import { percent, say } from "../kit/say.js";
import { total } from "./hand.js";

/** @import { Hand, Hints } from "./hand.js" */
/** @import { Side } from "./side.js" */

const TINY = 0.001;

export class Controls {
  coach = h("div", "coach");

  /** @param {Side} side @param {Hand} hand */
  constructor(side, hand) {
    this.side = side;
    this.hand = hand;
    this.roll = quickButton(say("stb.roll"), () => hand.roll(), "button brass large");
    this.rollOne = quickButton(say("stb.rollOne"), () => hand.roll(1), "button ivory large");
    this.rollOne.setAttribute("aria-keyshortcuts", "O");
  }

  draw() {
    const { side, hand } = this;
    const counts = hand.play.dice_counts;
    const hints = side.can ? hand.hints : null;
    const label = (/** @type {string} */ words, /** @type {number} */ count) => {
      const hint = hints?.dice.find((each) => each.count === count);
      return hint ? `${words} · ${advice(hint)}` : words;
    };
    enable(this.roll, side.can === "roll");
    write(this.roll, label(say(counts.length > 1 ? "stb.rollTwo" : "stb.roll"), 2));
    this.rollOne.hidden = counts.length < 2 || side.can !== "roll";
    write(this.rollOne, label(say("stb.rollOne"), 1));
    const chances = hints ? [...hints.flips, ...hints.dice].map(({ chance }) => chance) : [];
    const alone = hand.play.boards.length === 1;
    const meaning = chances.some(Boolean)
      ? say(alone ? "stb.chanceToShut" : "stb.chanceToWin")
      : say(alone ? "stb.cannotShut" : "stb.cannotWin");
    const flipHint = (/** @type {Hints["flips"][0]} */ hint) =>
      button(
        [
          h("b", {}, hint.tiles.join("+")),
          h("small", {}, advice(hint)),
          hint.best && h("span", "unseen", say("stb.best")),
        ],
        () => hand.flip(hint.tiles),
        hint.best ? "hint best" : "hint",
      );
    refill(
      this.coach,
      hints,
      () => hints && [h("small", "meaning", meaning), hints.flips.map(flipHint)],
    );
  }

  /** One line that says what is happening, or what to do. */
  status() {
    const { side, hand } = this;
    const { board, view } = side;
    const rolled = total(board.dice);
    if (board.out) return say("stb.sittingOut");
    if (side.tumbling) return say("stb.rolling");
    if (!board.up.length) return say("stb.youShut");
    if (board.done) return deadRoll(board.up, rolled, view.play.rules.flip);
    if (view.summary.round_over) return say("stb.roundIsOver");
    if (hand.slip) return hand.slip;
    if (side.can === "flip") {
      const left = rolled - total(hand.chosen);
      if (view.play.rules.own_sums) return say("stb.makeTheDice");
      return hand.chosen.length
        ? say("stb.moreToGo", { left })
        : say("stb.make", { total: rolled });
    }
    const others = view.play.waiting_for.filter((seat) => seat !== side.seat);
    if (view.play.waiting_for.includes(side.seat) || !others.length) return say("stb.yourRoll");
    return say("waitingFor", { names: namesOf(view.room, others) });
  }
}

/** @param {{ chance: number, best: boolean }} hint */
function advice({ chance, best }) {
  const shown = chance > 0 && chance < TINY ? `< ${percent(TINY)}` : percent(chance);
  return `${best ? "★ " : ""}${shown}`;
}

/** Those who know another game expect three tiles to do, so that case gets its own words.
 * @param {number[]} up @param {number} rolled @param {2 | "any"} flip */
function deadRoll(up, rolled, flip) {
  const sums = new Set([0]);
  for (const tile of up) for (const sum of [...sums]) sums.add(sum + tile);
  const word = flip === 2 && sums.has(rolled) ? "stb.deadNeedsThree" : "stb.dead";
  return say(word, { total: rolled });
}
