// How to play, on one screen, with our rulings and this table's house rules under it.

import { GAMES } from "../games.js";
import { h } from "../kit/dom.js";
import { say } from "../kit/say.js";
import { openSheet } from "../kit/sheet.js";

/** @import { Room } from "../types.js" */
/** @import { Word } from "../words.js" */

/** @param {Room} room */
export function openHelp(room) {
  const about = GAMES[room.game];
  const item = (/** @type {Word} */ word) => h("li", {}, say(word));
  const settings = about.houseRules(room).map(({ rule, label, options }) => {
    const chosen = options.find((option) => option.value === room.rules[rule]);
    return h("li", {}, `${say(label)}: `, h("b", {}, chosen?.label ?? String(room.rules[rule])));
  });
  openSheet(
    say("howToPlay"),
    h("ol", "steps", about.howToPlay.map(item)),
    h(
      "details",
      {},
      h("summary", {}, say("rulings")),
      h("p", {}, say("rulingsNote")),
      h("ul", "steps", about.rulings.map(item)),
    ),
    h("details", {}, h("summary", {}, say("atThisTable")), h("ul", "steps", settings)),
  );
}
