// How Shut the Box is played under one table's rules.

import { say } from "../kit/say.js";

/** @import { Help, Rules } from "../types.js" */
/** @import { Word } from "../words.js" */

/** What the standing tiles are worth. @param {Rules["scoring"]} scoring */
export function scoringWord(scoring) {
  return /** @type {Word} */ (`stb.score.${scoring}`);
}

/** @param {Rules} rules @param {number} players @returns {Help} */
export function help({ pace, flip, one_die, scoring, rounds, tiles }, players) {
  const example = scoring === "digits" ? 27 : scoring === "sum" ? 9 : 2;
  const blanks = { n: Number(rounds), tiles: Number(tiles), example };
  const sentences = (/** @type {(string | false)[]} */ words) =>
    words.flatMap((word) => (word ? say(/** @type {Word} */ (word), blanks) : []));
  const together = players > 1;
  const steps = [
    ["stb.how.roll", together && `stb.how.${pace}`, one_die !== "never" && `stb.how.${one_die}`],
    [flip === "any" ? "stb.how.flipAny" : "stb.how.flipTwo"],
    ["stb.how.again"],
    together
      ? [
          pace === "race" ? "stb.how.shutFirst" : "stb.how.shut",
          scoringWord(scoring),
          "stb.example",
        ]
      : ["stb.how.point"],
    [together ? "stb.how.win" : "stb.how.rounds"],
  ];
  return {
    steps: steps.map((step) => sentences(step).join(" ")),
    rulings: sentences([
      "stb.ruling1",
      ...(together ? ["stb.ruling2", "stb.ruling3", "stb.ruling4"] : []),
    ]),
    keys: sentences([
      "stb.key.roll",
      one_die === "may_after_7" && "stb.key.rollOne",
      Number(tiles) > 9 ? "stb.key.highTiles" : "stb.key.tiles",
      "stb.key.undo",
    ]),
  };
}
