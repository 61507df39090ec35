// Shut the Box, as the home page and the lobby know it.

import { h, range } from "../kit/dom.js";
import { tint } from "../kit/people.js";
import { say } from "../kit/say.js";
import { addStylesheet } from "../kit/stylesheet.js";
import { Dice } from "./dice.js";
import { help } from "./help.js";
import { fitsABoard, Tiles } from "./tiles.js";

/** @import { About, Choice, Room } from "../types.js" */
/** @import { Word } from "../words.js" */

const SHORT = 3;
const PRINTED = 10;

/** @param {string | number | boolean} value @param {Word} label @param {Word} [note] */
function option(value, label, note) {
  return { value, label: say(label), note: note && say(note) };
}

/** Wins are shared out unevenly, so the leader needs fewer rounds than an equal share would.
 * @param {Room} room @param {number} wins */
function minutes({ people, rules }, wins) {
  const players = Math.max(1, people.length);
  const rounds = wins * players ** (wins > SHORT ? 0.8 : 0.6);
  const seconds = rules.pace === "turns" ? 10 + 25 * players : rules.pace === "race" ? 35 : 45;
  return Math.max(1, Math.round((rounds * seconds) / 60));
}

/** @type {About} */
export const about = {
  title: "stb.title",
  blurb: "stb.blurb",
  art() {
    const tiles = new Tiles(9);
    tiles.show({ up: [1, 2, 3, 5, 6, 8], lit: [3, 5, 2, 6, 8] });
    const dice = new Dice(0);
    dice.show([5, 3]);
    return h("div", { class: "stb-art", vars: tint(0) }, dice.el, tiles.el);
  },
  quickStarts: [
    { label: "playNow", rules: { rounds: SHORT }, bots: ["easy", "normal"] },
    { label: "stb.solitaire", rules: {}, bots: [] },
  ],
  inSight: (room) => [
    {
      rule: "rounds",
      label: "howLong",
      said: "game",
      options: [...new Set([SHORT, PRINTED, Number(room.rules.rounds)])].map((n) => ({
        value: n,
        label: say(room.people.length === 1 ? "stb.playRounds" : "stb.firstTo", { n }),
        note: say("aboutMinutes", { n: minutes(room, n) }),
      })),
    },
    {
      rule: "pace",
      label: "stb.pace",
      said: "stb.paceSaid",
      options: [
        option("race", "stb.race", "stb.raceNote"),
        option("together", "stb.together", "stb.togetherNote"),
        option("turns", "stb.turns", "stb.turnsNote"),
      ],
    },
  ],
  houseRules() {
    const numbers = (/** @type {number[]} */ all) => all.map((n) => ({ value: n, label: `${n}` }));
    const offOrOn = [option(false, "off"), option(true, "on")];
    const tumbles = [0, 300, 600, 1200].map((ms) => ({
      value: ms,
      label: say("seconds", { n: ms / 1000 }),
    }));
    /** @type {Choice[]} */
    const choices = [
      { rule: "coach", label: "stb.coach", options: offOrOn },
      { rule: "own_sums", label: "stb.ownSums", options: offOrOn },
      {
        rule: "scoring",
        label: "stb.scoring",
        options: [
          option("digits", "stb.digits"),
          option("sum", "stb.sum"),
          option("count", "stb.count"),
        ],
      },
      { rule: "rounds", label: "stb.rounds", options: numbers(range(99, 1)) },
      { rule: "tiles", label: "stb.tiles", options: numbers(range(7, 6)) },
      {
        rule: "flip",
        label: "stb.flip",
        options: [option(2, "stb.flipTwo"), option("any", "stb.flipAny")],
      },
      {
        rule: "one_die",
        label: "stb.oneDie",
        options: [
          option("never", "stb.never"),
          option("may_after_7", "stb.mayAfter7"),
          option("must_at_6", "stb.mustAt6"),
        ],
      },
      { rule: "tumble_ms", label: "stb.tumble", options: tumbles },
    ];
    return choices;
  },
  advice({ hands, view }) {
    if (hands.length < 2 || view.room.rules.pace === "turns" || fitsABoard()) return null;
    return { text: say("stb.tooSmall"), label: say("stb.takeTurns"), rules: { pace: "turns" } };
  },
  help,
  async load() {
    const styles = ["table.css", "board.css", "review.css"];
    const [game] = await Promise.all([
      import("./game.js"),
      ...styles.map((name) => addStylesheet(new URL(`style/${name}`, import.meta.url))),
    ]);
    return game;
  },
};
