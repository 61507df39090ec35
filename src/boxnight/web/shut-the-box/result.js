// The end of a round: the tiles slide together into each score, and nobody hurries on.

import { fitted } from "../kit/device/fit.js";
import { sounds } from "../kit/device/sound.js";
import { button, enable, h, range, refill, write } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { isInGame, namesOf, nameTag } from "../kit/people.js";
import { say } from "../kit/say.js";
import { announce } from "../kit/voice.js";
import { scoringWord } from "./help.js";
import { openRoundReview } from "./review/review.js";

/** @import { Table } from "../types.js" */
/** @import { Side } from "./side.js" */
/** @import { View } from "./types.js" */

const LAST_ROLL_MS = 1400;
const RESULT_MS = 5000;

export class Result {
  el = fitted(
    h("section", { class: "result paper", hidden: true, "aria-label": say("stb.result") }),
  );
  next = button("", () => this.goOn(), "button brass large");
  review = button(say("stb.review"), () => this.#openReview(), "button ivory large");
  /** @type {number | null} */
  #from = null;
  #fresh = true;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get shown() {
    return !this.el.hidden;
  }

  /** A round's win is not counted before its result is shown. @param {number} seat */
  wins(seat) {
    /** @type {View} */
    const { summary, play } = this.table.view;
    return summary.wins[seat] - Number(!this.shown && play.round_winners.includes(seat));
  }

  goOn() {
    const { table } = this;
    if (!this.shown || this.#secondsLeft() > 0) return;
    if (table.view.summary.game_over) table.finish();
    else table.hands.find((line) => line.view.play.can)?.move({ do: "next_round" });
  }

  /** @param {Side[]} sides */
  draw(sides) {
    /** @type {View} */
    const view = this.table.view;
    const { summary, play, room } = view;
    const now = performance.now();
    if (!summary.round_over) this.#from = null;
    else if (this.#fresh) this.#from = now - RESULT_MS;
    else this.#from ??= Math.max(now, ...sides.map((side) => side.stillAt)) + LAST_ROLL_MS;
    const shown = this.#from !== null && now >= this.#from;
    if (shown && !this.shown && !this.#fresh) {
      announce(headline(view));
      if (play.round_winners.length) sounds.win();
    }
    this.#fresh = false;
    this.el.hidden = !shown;
    const onPoints = play.round_winners.some((seat) => play.boards[seat].up.length);
    const annulment = say(summary.game_over ? "annulledAtEnd" : "stb.annulledWhy");
    const why = play.annulled ? annulment : onPoints && say(scoringWord(play.rules.scoring));
    const rule = why && h("small", {}, why);
    const facts = shown && [summary.round, room.people];
    refill(this.el, facts, () => shown && [h("h2", {}, headline(view)), scores(view), rule]);

    const left = this.#secondsLeft();
    const label = say(summary.game_over ? "finalResults" : "nextRound");
    write(this.next, left > 0 ? say("stb.countdown", { label, n: left }) : label);
    enable(this.next, left <= 0);
    this.next.hidden = !shown;
    this.review.hidden = !shown || play.annulled;
    clearTimeout(this.#timer);
    if (left > 0) this.#timer = setTimeout(() => this.table.redraw(), 200);
    else if (shown && summary.game_over && !this.table.hands.length) this.table.finish();
  }

  close() {
    clearTimeout(this.#timer);
  }

  #secondsLeft() {
    return this.#from === null ? 0 : Math.ceil((this.#from + RESULT_MS - performance.now()) / 1000);
  }

  #openReview() {
    openRoundReview(this.table.hands);
  }
}

/** @param {View} view */
function headline({ play, room }) {
  const winners = play.round_winners;
  if (play.annulled) return say("annulled");
  if (room.people.length === 1) return say(winners.length ? "stb.soloShut" : "stb.soloOpen");
  if (!winners.length) return say("stb.nobodyWins");
  const blanks = { n: winners.length, names: namesOf(room, winners) };
  return say(play.boards[winners[0]].up.length ? "stb.winsRound" : "stb.shutsRound", blanks);
}

/** @param {View} view */
function scores({ play, summary, room }) {
  const seats = range(play.boards.length).filter((seat) => isInGame(room, seat));
  const rank = (/** @type {number} */ seat) =>
    play.boards[seat].out ? Number.MAX_VALUE : summary.scores[seat];
  const row = (/** @type {number} */ seat) => {
    const { up, out } = play.boards[seat];
    const won = play.round_winners.includes(seat);
    const score = out ? say("stb.out") : working(up, play.rules.scoring, summary.scores[seat]);
    return h(
      "li",
      { class: won && "won" },
      nameTag(room, seat),
      h("span", "working", score),
      h(
        "b",
        "gain",
        won && [
          icon("crown"),
          h("span", "unseen", say(play.boards.length > 1 ? "stb.winner" : "stb.points", { n: 1 })),
        ],
      ),
    );
  };
  return h(
    "ol",
    { vars: { rows: seats.length } },
    seats.sort((a, b) => rank(a) - rank(b)).map(row),
  );
}

/** @param {number[]} up @param {string} scoring @param {number} score */
function working(up, scoring, score) {
  if (!up.length) return h("b", {}, say("stb.shut"));
  const chips = up.map((tile, index) => h("i", { vars: { apart: up.length - 1 - index } }, tile));
  return [
    h("span", { class: `chips ${scoring}`, "aria-hidden": true }, chips),
    h("b", scoring === "digits" ? "unseen" : "sum-total", score),
  ];
}
