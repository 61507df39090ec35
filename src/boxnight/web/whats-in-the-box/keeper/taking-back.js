// The Keeper's Take back. It lies above any dock, since a shared device moves on to the next asker.

import { button, h, refill } from "../../kit/dom.js";
import { botPlays, nameOf } from "../../kit/people.js";
import { list, say } from "../../kit/say.js";
import { wordsOf } from "../talk.js";

/** @import { Table } from "../../types.js" */
/** @import { Exchange, View } from "../types.js" */

const MOST_NAMED = 2;
const MOST_WORDS = 8;

/** Enough to find the line in the talk above. @param {Exchange} exchange */
function quoted(exchange) {
  const words = wordsOf(exchange).split(/\s+/);
  const text = words.slice(0, MOST_WORDS).join(" ");
  return say("quoted", { text: words.length > MOST_WORDS ? `${text}…` : text });
}

/** @param {Table} table */
export function takingBack(table) {
  const el = h("div", "taking-back");
  const draw = () => {
    const line = table.hands.find(
      ({ view }) => view.play.can.includes("take_back") && !botPlays(view, Number(view.seat)),
    );
    el.hidden = !line;
    if (!line) return;
    const { play, room, moment } = /** @type {View} */ (line.view);
    const [answered, ...since] = play.exchanges.filter(
      ({ number }) => number >= Number(play.takes_back),
    );
    refill(el, [moment, room.people], () => {
      if (!answered) return null;
      const blanks = {
        answer: say(
          answered.sometimes ? "box.sometimes" : answered.reply === "yes" ? "box.yes" : "box.no",
        ),
        question: quoted(answered),
      };
      const label = say("box.takeBack", blanks);
      const dropped =
        since.length > MOST_NAMED
          ? say("box.dropsMany", { n: since.length })
          : since.length > 0 && say("box.drops", { questions: list(since.map(quoted)) });
      const whose =
        table.hands.length > 1 && say("box.keeperOnly", { name: nameOf(room, play.keeper) });
      const notes = [whose, dropped].filter(Boolean).join(" ");
      return button(
        [h("span", {}, label), notes && h("small", {}, notes)],
        () => line.move({ do: "take_back" }, moment),
        "button small",
      );
    });
  };
  return { el, draw };
}
