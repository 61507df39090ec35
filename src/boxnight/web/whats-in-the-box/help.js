// How What's in the Box? is played under one table's rules.

import { say } from "../kit/say.js";

/** @import { Help, Rules } from "../types.js" */
/** @import { Word } from "../words.js" */

const LARGEST_SMALL_TABLE = 6;

/** @param {Rules} rules @param {number} players @returns {Help} */
export function help({ marble, things_to_win, keeper, free_shake, hints }, players) {
  const cards = players > LARGEST_SMALL_TABLE ? 1 : 2;
  const ruled = /** @type {const} */ ([1, 2, 3, 4, 5, 6, 7]).map((n) => say(`box.ruling${n}`));
  return {
    steps: [
      say("box.how.hide"),
      say("box.how.ask"),
      say(free_shake ? "box.how.shakeFree" : "box.how.shake"),
      say("box.how.guess", { n: cards }),
      ...(hints ? [say("box.how.hint")] : []),
      say("box.how.round", { n: Number(marble) }),
      `${say(/** @type {Word} */ (`box.how.${keeper}`))} ${say("box.how.win", { n: Number(things_to_win) })}`,
    ],
    rulings: keeper === "winner" ? [...ruled, say("box.ruling8")] : ruled,
    keys: [say("box.key.ask"), say("box.key.answer")],
  };
}
