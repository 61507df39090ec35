// The middle of the table: the box in its track, the asker's cards and run, and the reveal.

import { measured } from "../../kit/device/size.js";
import { animate, h, range, refill, set } from "../../kit/dom.js";
import { say } from "../../kit/say.js";
import { thingName, thingPicture } from "../things.js";
import { box } from "./box.js";
import { Track } from "./track.js";

/** @import { View } from "../types.js" */

const RUN_FOR_A_CARD = 3;
const FULL_HAND = 2;

export class Stage {
  box = box();
  revealed = h("div", "revealed");
  #cards = h("div", "held-cards");
  #run = h("div", "run");
  #cry = h("p", { class: "stage-cry", "aria-hidden": true });

  /** @param {number} marble Where it starts. */
  constructor(marble) {
    this.track = new Track(marble);
    const ring = h("div", "ring", this.track.el, this.box, this.revealed, this.#cry);
    this.el = h("div", "box-stage", this.#cards, measured(h("div", "ring-space", ring)), this.#run);
  }

  /** @param {View} view @param {number | null} seat Whose cards to show. */
  draw({ play, summary }, seat) {
    this.track.show(play.marble);
    const secret = summary.round_over ? play.secret : null;
    this.box.classList.toggle("open", play.turn === null);
    refill(
      this.revealed,
      secret,
      () => secret && [thingPicture(secret), h("b", { dir: "auto" }, thingName(secret))],
    );
    const asking = play.turn !== null && seat !== null;
    const cards = asking ? play.cards[seat] : 0;
    set(this.#cards, {
      role: "img",
      "aria-label": say("box.cards", { n: cards }),
      hidden: !asking,
    });
    refill(this.#cards, cards, () => [
      h(
        "span",
        "fan",
        range(FULL_HAND).map((index) => h("span", index < cards ? "card" : "card spent")),
      ),
      h("small", {}, say("box.guessesLeft", { n: cards })),
    ]);
    set(this.#run, { role: "img", "aria-label": say("box.run", { n: play.run }), hidden: !asking });
    refill(this.#run, play.run, () => [
      h(
        "span",
        "pips",
        range(RUN_FOR_A_CARD).map((index) => h("i", { "data-on": index < play.run })),
      ),
      h("small", {}, say("box.runLabel")),
    ]);
  }

  /** The twin of a sound: a word that swells over the box and fades.
   * @param {string} text @param {string} kind */
  cry(text, kind) {
    this.#cry.replaceChildren(h("span", kind, text));
  }

  /** @param {number} duration */
  wobble(duration) {
    const frames = [0, -7, 6, -5, 0].map((angle) => ({
      transform: `translateX(${angle}%) rotate(${angle}deg)`,
    }));
    if (!this.box.getAnimations().length) {
      animate(this.box, frames, { duration: 330, iterations: Math.ceil(duration / 330) });
    }
  }
}
