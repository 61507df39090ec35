// The dock once the box is open: on to the next round, after time to look.

import { button, enable, h, refill } from "../kit/dom.js";
import { say } from "../kit/say.js";

/** @import { Table } from "../types.js" */
/** @import { Dock, View } from "./types.js" */

const LOOK_MS = 3000;
const SCREEN_LOOK_MS = 8000;

/** @param {Table} table @returns {Dock} */
export function endingDock(table) {
  const el = h("div", "row ending");
  let looked = false;
  const timer = setTimeout(
    () => {
      looked = true;
      table.redraw();
    },
    table.hands.length ? LOOK_MS : SCREEN_LOOK_MS,
  );

  const draw = () => {
    /** @type {View} */
    const { summary, play, room } = table.view;
    if (summary.game_over && looked && !table.hands.length) table.finish();
    const able = table.hands.filter(({ view }) => view.play.can.includes("next_round"));
    const line = able.find(({ view }) => view.seat === play.keeper) ?? able[0];
    const chooses = line?.view.seat === play.keeper && play.keeper in room.waited;
    refill(el, [looked, summary.game_over, line?.view.seat, chooses], () => {
      const next = (/** @type {boolean} */ stay) => () => line?.move({ do: "next_round", stay });
      const buttons =
        summary.game_over && table.hands.length
          ? [button(say("finalResults"), () => table.finish(), "button brass large")]
          : chooses
            ? [
                button(say("box.passBox"), next(false), "button ivory large"),
                button(say("box.keepBox"), next(true), "button brass large"),
              ]
            : line
              ? [button(say("nextRound"), next(true), "button brass large")]
              : [];
      for (const each of buttons) enable(each, looked);
      return buttons;
    });
  };
  return { el, draw, close: () => clearTimeout(timer) };
}
