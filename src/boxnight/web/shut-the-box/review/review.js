// After a round or a game: the choices that cost most, and how much of the rest was luck.

import { fill, h, write } from "../../kit/dom.js";
import { nameTag } from "../../kit/people.js";
import { list, number, percent, say } from "../../kit/say.js";
import { openSheet } from "../../kit/sheet.js";
import { total } from "../hand.js";
import { bars, CAUSES, chanceChart, totalsChart } from "./chart.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { Line } from "../../net/line.js" */

/**
 * @typedef {object} Costly
 * @property {number} round
 * @property {number[]} up
 * @property {number} chance
 * @property {number} better_chance
 * @property {number} cost
 */

/**
 * @typedef {object} Account
 * @property {number} start
 * @property {number} luck
 * @property {number} rivals
 * @property {number} choices
 * @property {number} outcome
 * @property {number} decisions
 * @property {number} best_decisions
 * @property {(Costly & { dice: number[], flipped: number[], better: number[] })[]} costly_flips
 * @property {(Costly & { rolled: number, better: number })[]} costly_rolls
 */

const SIGNED = /** @type {const} */ ({ signDisplay: "exceptZero" });
const ROUNDS_AT_ONCE = 4;
const RETRY_MS = 3000;

/** @param {Line[]} hands */
export function openRoundReview(hands) {
  openReview(say("stb.yourRound"), hands, "review_round", ({ account, steps, dealt_in }, alone) =>
    dealt_in
      ? [
          choices(account, false),
          h("h3", {}, say(alone ? "stb.chanceToShut" : "stb.chanceToWin")),
          chanceChart(account.start, steps),
          bars(causes(account, alone), (share) => percent(share, SIGNED)),
        ]
      : h("p", {}, say("stb.sittingOut")),
  );
}

/** @param {Line[]} hands */
export function openGameReview(hands) {
  openReview(say("stb.luckOrSkill"), hands, "review_game", ({ account, totals }, alone) => [
    h(
      "p",
      {},
      say(alone ? "stb.expectedAlone" : "stb.expected", {
        n: account.outcome,
        expected: number(account.start),
      }),
    ),
    totalsChart(totals, Object.keys(causes(account, alone))),
    bars(causes(account, alone), (n) => number(n, { ...SIGNED, maximumFractionDigits: 2 })),
    choices(account, true),
  ]);
}

/** @param {string} title @param {Line[]} hands @param {string} query
 * @param {(review: any, alone: boolean) => Child} present */
function openReview(title, hands, query, present) {
  const { body, dialog } = openSheet(title);
  for (const line of hands) {
    const { room, seat, summary } = line.view;
    const part = h("div", "review");
    const whose = hands.length > 1 && h("h3", {}, nameTag(room, Number(seat)));
    const progress = h("p", {}, say("stb.working"));
    fill(part, whose, progress);
    body.append(part);
    const isWanted = () =>
      dialog.open &&
      line.view.room.games === room.games &&
      line.view.summary?.round === summary.round;
    const show = (/** @type {any} */ review) => {
      const unfinished = review.reviewed < review.rounds;
      fill(part, whose, unfinished && progress, present(review, room.people.length === 1));
    };
    follow(line, query, isWanted, progress, show).then((whole) => whole || dialog.close());
  }
}

/**
 * Asks for a few rounds at a time, so that others at the table get their answers in between.
 * @param {Line} line @param {string} query @param {() => boolean} isWanted
 * @param {HTMLElement} progress @param {(review: any) => void} show
 * @returns {Promise<boolean>} Whether it got to the end.
 */
async function follow(line, query, isWanted, progress, show) {
  while (isWanted()) {
    const review = await line
      .ask(query, { at_most: ROUNDS_AT_ONCE })
      .catch((error) => write(progress, error.message));
    if (!review) {
      // A busy server keeps what it has worked out, and goes on from there.
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      continue;
    }
    show(review);
    if (!(review.reviewed < review.rounds)) return true;
    write(progress, say("stb.reviewedSoFar", { n: review.reviewed, rounds: review.rounds }));
  }
  return false;
}

/** @param {Account} account @param {boolean} alone */
function causes(account, alone) {
  const shown = CAUSES.filter((cause) => !alone || cause !== "rivals");
  return Object.fromEntries(shown.map((cause) => [cause, account[cause]]));
}

/** @param {Account} account @param {boolean} withRounds */
function choices({ decisions, best_decisions: best, costly_flips, costly_rolls }, withRounds) {
  const item = (/** @type {Costly} */ costly, /** @type {string} */ what) => {
    const digits = { maximumFractionDigits: costly.cost < 0.001 ? 3 : 1 };
    const [had, could] = [costly.chance, costly.better_chance].map((n) => percent(n, digits));
    return h(
      "li",
      {},
      h(
        "div",
        "row",
        h(
          "span",
          "chips",
          costly.up.map((tile) => h("i", {}, tile)),
        ),
        withRounds && h("small", {}, say("round", { n: costly.round })),
      ),
      h("p", {}, `${what} ${say("stb.betterBy", { had, could })}`),
    );
  };
  const summing = !decisions
    ? say("stb.noChoices")
    : best === decisions
      ? say("stb.allBest", { n: best })
      : say(best ? "stb.someBest" : "stb.noneBest", { best, n: decisions });
  return [
    h("p", "verdict", summing),
    h(
      "ul",
      "costly",
      costly_flips.map((flip) =>
        item(
          flip,
          say("stb.costlyFlip", {
            total: total(flip.dice),
            flipped: list(flip.flipped),
            better: list(flip.better),
          }),
        ),
      ),
      costly_rolls.map((roll) =>
        item(roll, say(roll.better === 1 ? "stb.oneWasBetter" : "stb.twoWereBetter")),
      ),
    ),
  ];
}

/** How a solitaire score compares with best play, kindly put. @param {Line} line */
export function solitaireWord(line) {
  const el = h("p", "solitaire-word");
  line.ask("solitaire").then(
    ({ rounds, points, expected_points, this_or_better, chances, perfect_game }) => {
      if (!rounds) return;
      const blanks = {
        rounds,
        expected: number(expected_points, { maximumFractionDigits: 2 }),
        share: percent(points ? this_or_better : chances[0], {
          maximumFractionDigits: 20,
          maximumSignificantDigits: 2,
        }),
        odds: number(1 / perfect_game, {
          notation: perfect_game < 1e-15 ? "scientific" : "compact",
          compactDisplay: "long",
          maximumFractionDigits: 0,
        }),
      };
      fill(
        el,
        say(points ? "stb.soloSome" : "stb.soloNone", blanks),
        " ",
        rounds > 1 && say("stb.soloPerfect", blanks),
      );
    },
    () => {},
  );
  return el;
}
