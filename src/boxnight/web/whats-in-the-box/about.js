// What's in the Box?, as the home page and the lobby know it.

import { h, range } from "../kit/dom.js";
import { nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { addStylesheet } from "../kit/stylesheet.js";
import { help } from "./help.js";
import { box } from "./stage/box.js";

/** @import { About, Room } from "../types.js" */
/** @import { Word } from "../words.js" */

const SHORT = 2;
const PRINTED = 3;
const MINUTES_A_ROUND = 5;

/** @param {string | boolean} value @param {Word} label */
function option(value, label) {
  return { value, label: say(label) };
}

/** @param {number[]} all */
function numbers(all) {
  return all.map((n) => ({ value: n, label: `${n}` }));
}

/** Midway between the fewest rounds and the most, and nearer the fewest. @param {Room} room @param {number} things */
function minutes({ people }, things) {
  return Math.round(MINUTES_A_ROUND * (1 + (things - 1) * Math.max(2, people.length) ** 0.6));
}

/** @type {About} */
export const about = {
  title: "box.title",
  blurb: "box.blurb",
  art: () => h("div", "box-art", h("span", "card"), box(), h("span", "card"), h("i", "marble")),
  quickStarts: [
    {
      label: "playNow",
      rules: {
        things_to_win: SHORT,
        first_keeper: 1,
        keeper: "fixed",
        easy_things: true,
        hints: true,
      },
      bots: ["normal"],
    },
    {
      label: "box.illHide",
      rules: { things_to_win: SHORT, keeper: "fixed" },
      bots: ["normal", "expert"],
    },
  ],
  inSight: (room) => [
    {
      rule: "things_to_win",
      label: "howLong",
      said: "game",
      options: [...new Set([SHORT, PRINTED, Number(room.rules.things_to_win)])].map((n) => ({
        value: n,
        label: say("box.firstTo", { n }),
        note: say("aboutMinutes", { n: minutes(room, n) }),
      })),
    },
    {
      rule: "first_keeper",
      label: "box.firstKeeper",
      said: "box.firstKeeperSaid",
      options: room.people.map((_, seat) => ({
        value: seat,
        label: nameOf(room, seat),
        isName: true,
      })),
    },
  ],
  houseRules: () => [
    {
      rule: "keeper",
      label: "box.nextKeeper",
      options: [
        option("winner", "box.winner"),
        option("rotate", "box.rotate"),
        option("fixed", "box.fixed"),
      ],
    },
    { rule: "things_to_win", label: "box.thingsToWin", options: numbers(range(9, 1)) },
    { rule: "marble", label: "box.marbleStarts", options: numbers(range(99, 1)) },
    { rule: "hints", label: "box.hints", options: [option(false, "off"), option(true, "on")] },
    {
      rule: "free_shake",
      label: "box.freeShake",
      options: [option(false, "off"), option(true, "on")],
    },
    {
      rule: "spelling",
      label: "box.spelling",
      options: [
        option("one", "box.spellOne"),
        option("all", "box.spellAll"),
        option("none", "box.spellNone"),
      ],
    },
    {
      rule: "easy_things",
      label: "box.easyThings",
      options: [option(false, "off"), option(true, "on")],
    },
  ],
  help,
  async load() {
    const [game] = await Promise.all([
      import("./game.js"),
      ...["table.css", "talk.css", "docks.css"].map((name) =>
        addStylesheet(new URL(`style/${name}`, import.meta.url)),
      ),
    ]);
    return game;
  },
};
