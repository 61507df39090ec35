// The whole board from above, with a side for each player and everyone's dice in the middle.
// On a TV the numerals stand upright; on a tablet laid flat they face their player.

import { fitted } from "../kit/device/fit.js";
import { measured } from "../kit/device/size.js";
import { h, range, refill, set, write } from "../kit/dom.js";
import { isInGame, nameOf, namesOf, nameTag, tint } from "../kit/people.js";
import { say } from "../kit/say.js";
import { winsBadge } from "./phone.js";

/** @import { Controls } from "./controls.js" */
/** @import { Result } from "./result.js" */
/** @import { Side } from "./side.js" */
/** @import { View } from "./types.js" */

/** @param {Side[]} sides @param {Controls[]} controls @param {Result} result */
export function boardLayout(sides, controls, result) {
  const corners = Math.max(4, sides.length + (sides.length % 2));
  const nearest = controls[0]?.side.seat ?? 0;
  const placeOf = (/** @type {Side} */ { seat }) =>
    Math.round((((seat - nearest + sides.length) % sides.length) * corners) / sides.length);
  const edges = range(corners).map((place) => {
    const side = sides.find((each) => placeOf(each) === place);
    return edge(
      (360 * place) / corners,
      side,
      controls.find((own) => own.side === side),
      result,
    );
  });
  const flat = controls.length > 0;
  const middle = h("div", "middle", result.el, flat && h("div", "row", result.review, result.next));
  const scores = flat ? null : scoreboard(sides, result);
  const board = h(
    "div",
    { class: "board", "data-corners": corners },
    h("div", "baize felt"),
    edges.map(({ el }) => el),
    middle,
  );
  const el = h(
    "div",
    { class: "stb-board", "data-upright": !flat },
    measured(h("div", "board-space", board)),
    scores?.el,
  );
  const draw = () => {
    for (const each of edges) each.draw();
    scores?.draw();
  };
  return { el, draw };
}

/** @param {number} turn @param {Side | undefined} side @param {Controls | undefined} own
 * @param {Result} result */
function edge(turn, side, own, result) {
  const props = {
    class: "edge",
    vars: { turn: `${turn}deg` },
    "data-far": turn > 90 && turn <= 270,
  };
  const el = h("div", props, h("div", "rail wood"));
  if (!side) return { el, draw() {} };
  const who = fitted(h("div", "who"));
  const status = h("p", "status");
  const pit = h("div", "pit", side.dice.el, side.shout);
  el.append(side.tiles.el, who, pit);
  if (own) el.append(h("div", "thumb", own.coach, status, own.rollOne, own.roll));
  const draw = () => {
    const { room } = side.view;
    const person = room.people[side.seat];
    set(el, {
      vars: tint(person.colour),
      "data-gone": !isInGame(room, side.seat),
      role: "group",
      "aria-label": nameOf(room, side.seat),
    });
    refill(who, [room.people, result.wins(side.seat)], () => [
      nameTag(room, side.seat),
      winsBadge(result, side.seat),
    ]);
    if (!own) return;
    own.roll.hidden = side.can !== "roll";
    status.hidden = !own.roll.hidden || own.coach.childElementCount > 0 || result.shown;
    write(status, own.status());
  };
  return { el, draw };
}

/** Large enough for the sofa. @param {Side[]} sides @param {Result} result */
function scoreboard(sides, result) {
  const goal = h("h2");
  const status = h("p", "status");
  const rows = h("ol");
  const row = (/** @type {Side} */ { seat, board, view }) =>
    h(
      "li",
      { vars: tint(view.room.people[seat].colour), "data-done": board.done },
      nameTag(view.room, seat),
      h("span", "standing", board.out ? say("stb.out") : board.up.join(" ") || say("stb.shut")),
      winsBadge(result, seat),
    );
  const draw = () => {
    /** @type {View} */
    const { room, play, summary } = sides[0].view;
    const present = sides.filter(({ seat }) => isInGame(room, seat));
    const coach = play.rules.coach ? ` · ${say("stb.coachOn")}` : "";
    write(
      goal,
      say(sides.length > 1 ? "stb.firstTo" : "stb.playRounds", { n: play.rules.rounds }) + coach,
    );
    const facts = present.map(({ seat, board }) => [board.up, board.done, result.wins(seat)]);
    refill(rows, [room.people, facts], () => present.map(row));
    const names = namesOf(room, play.waiting_for);
    const waiting =
      play.rules.pace === "race" && play.waiting_for.length > 2
        ? say("stb.allRolling")
        : say("waitingFor", { names });
    write(status, summary.round_over ? say("stb.roundIsOver") : waiting);
  };
  return {
    el: fitted(
      h(
        "section",
        {
          class: "scoreboard wood",
          "data-many": sides.length > 4,
          "aria-label": say("stb.scoreboard"),
        },
        goal,
        rows,
        status,
      ),
    ),
    draw,
  };
}
