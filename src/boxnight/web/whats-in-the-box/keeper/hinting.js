// The Keeper gives a hint: one of the computer's ideas, or their own, typed or spoken.

import { button, h } from "../../kit/dom.js";
import { botPlays, nameOf } from "../../kit/people.js";
import { say } from "../../kit/say.js";
import { lineForm, openSheet } from "../../kit/sheet.js";
import { LIMITS } from "../../net/limits.js";

/** @import { Line } from "../../net/line.js" */
/** @import { Table } from "../../types.js" */
/** @import { View } from "../types.js" */

/** @param {Table} table @param {Line} line */
export function hinting(table, line) {
  let close = () => {};
  const open = async () => {
    const { play, room, moment } = /** @type {View} */ (line.view);
    const thing = play.secret?.known_as;
    /** @type {string[]} */
    const ideas = thing ? await line.ask("hint_ideas", { thing }).catch(() => []) : [];
    if (line.view.moment !== moment) return;
    const give = (/** @type {string | undefined} */ text) =>
      line.move({ do: "hint", text }, moment);
    const offers = h(
      "div",
      "stack",
      ideas.map((text) => button(text, () => give(text))),
    );
    // On a device that is passed round, three ideas would be three hints.
    const name = nameOf(room, play.keeper);
    const shown =
      table.hands.length > 1
        ? h("details", {}, h("summary", {}, say("box.hintIdeas", { name })), offers)
        : offers;
    const ask = { label: say("box.yourHint"), action: say("box.giveIt") };
    const own = lineForm({ ...ask, maxlength: LIMITS.question }, give);
    // A keyboard would cover the ideas.
    if (ideas.length) own.querySelector("input")?.removeAttribute("autofocus");
    ({ close } = openSheet(
      say("box.giveHint"),
      h("p", {}, say("box.hintNote")),
      ideas.length > 0 && shown,
      own,
      !botPlays(line.view, Number(play.turn)) &&
        button(say("box.saidAloud"), () => give(undefined)),
    ));
  };
  const el = button(say("box.giveHint"), open, "button brass large");
  const draw = () => {
    el.hidden = !line.view.play.can.includes("hint");
    if (el.hidden) close();
  };
  return { el, draw, close: () => close() };
}
