// How to play at this table, on one screen, with our rulings and the keys under it.

import { GAMES } from "../games.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/say.js";
import { openSheet } from "../kit/sheet.js";
import { statement } from "./settings.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { View } from "../types.js" */
/** @import { Word } from "../words.js" */

/** @param {View} view */
export function openHelp({ room, summary }) {
  const about = GAMES[room.game];
  const players = room.people.length - room.removed.length;
  // Alone in the lobby, one is most likely waiting for friends.
  const alone = summary && room.people.length === 1;
  const { steps, rulings, keys } = about.help(room.rules, alone ? 1 : Math.max(2, players));
  const items = (/** @type {Child[]} */ all) => all.map((each) => h("li", {}, each));
  /** @param {Word} title @param {Child[]} all @param {Child} [note] */
  const folded = (title, all, note) =>
    h("details", {}, h("summary", {}, say(title)), note, h("ul", "steps", items(all)));
  openSheet(
    say("howToPlay"),
    h("ol", "steps", items(steps)),
    folded("rulings", rulings, h("p", {}, say("rulingsNote"))),
    folded(
      "atThisTable",
      about.houseRules(room).map((choice) => statement(room, choice)),
    ),
    matchMedia("(any-pointer: fine)").matches && folded("keys", keys),
  );
}
