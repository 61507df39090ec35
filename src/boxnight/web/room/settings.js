// The lobby's choices: a few in sight, and the house rules folded away. Only the host may choose.

import { GAMES } from "../games.js";
import { dropdown, segments } from "../kit/choices.js";
import { h, refill } from "../kit/dom.js";
import { say } from "../kit/say.js";

/** @import { Line } from "../net/line.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Choice, Room, Rules, Screen } from "../types.js" */

const TIMERS = [0, 15, 30, 60, 120];
const MOST_SEGMENTS = 4;

/** @param {Session} session @returns {Screen} */
export function settings(session) {
  const inSight = h("fieldset", "stack");
  const folded = h("fieldset", "stack tight");
  // Choices that are still on their way, so that a second does not undo the first.
  /** @type {Rules} */
  let sent = {};
  let refusals = 0;

  /** @param {object} request */
  const send = async (request) => {
    const mine = sent;
    if (!(await session.hostLine?.act({ do: "set_table", ...request }))) refusals++;
    if (sent === mine) sent = {};
    session.redraw();
  };
  /** @param {typeof segments | typeof dropdown} control @param {Choice} choice */
  const offer = (control, { rule, label, options }) =>
    control(say(label), options, session.view.room.rules[rule], (value) => {
      sent = { ...sent, [rule]: value };
      send({ rules: { ...session.view.room.rules, ...sent } });
    });

  const draw = () => {
    const { room } = session.view;
    const about = GAMES[room.game];
    inSight.disabled = folded.disabled = !session.hostLine;
    const facts = [room.game, room.rules, room.people, room.timer, inSight.disabled, refusals];
    const games = Object.entries(GAMES).map(([value, { title }]) => ({ value, label: say(title) }));
    refill(inSight, facts, () => [
      segments(say("game"), games, room.game, (game) => send({ game })),
      about
        .inSight(room)
        .map((choice) =>
          offer(choice.options.length > MOST_SEGMENTS ? dropdown : segments, choice),
        ),
    ]);
    refill(folded, facts, () => [
      about.houseRules(room).map((choice) => offer(dropdown, choice)),
      timerChoice(room.timer, session.hostLine),
    ]);
  };
  const houseRules = h("details", {}, h("summary", {}, say("houseRules")), folded);
  return { el: h("section", "panel paper settings", inSight, houseRules), draw };
}

/** The choices in sight, in one line. @param {Room} room */
export function chosen(room) {
  const picked = GAMES[room.game]
    .inSight(room)
    .flatMap(({ rule, options }) => options.filter(({ value }) => value === room.rules[rule]));
  return picked
    .flatMap(({ label, note }) => (note ? say("chosen", { label, note }) : []))
    .join(" · ");
}

/** @param {number} timer @param {Line | null} host */
export function timerChoice(timer, host) {
  const options = [...new Set([...TIMERS, timer])].map((n) => ({
    value: n,
    label: n ? say("seconds", { n }) : say("off"),
  }));
  return dropdown(say("turnTimer"), options, timer, (seconds) =>
    host?.act({ do: "set_timer", seconds }),
  );
}
