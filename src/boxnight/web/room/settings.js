// The lobby's choices: a few in sight, and the house rules folded away. Only the host may choose.

import { GAMES } from "../games.js";
import { dropdown, keptChoice, segments } from "../kit/choices.js";
import { button, h, refill } from "../kit/dom.js";
import { asName, say } from "../kit/say.js";

/** @import { Session } from "../net/session.js" */
/** @import { Choice, Room, Rules, Screen } from "../types.js" */

const TIMERS = [0, 15, 30, 60, 120];
const MOST_SEGMENTS = 4;

/** @param {Session} session @returns {Screen} */
export function settings(session) {
  const inSight = h("fieldset", "stack");
  const folded = h("fieldset", "stack tight");
  const houseRules = h("details", {}, h("summary", {}, say("houseRules")), folded);
  const advice = h("div", "advice");
  const inForce = h("div", "in-force");
  const redraw = () => session.redraw();
  // Choices that are still on their way, so that a second does not undo the first.
  /** @type {Rules} */
  let sent = {};

  /** @param {Rules} changes */
  const change = async (changes) => {
    const { game, rules, people } = session.view.room;
    const mine = { ...sent, ...changes };
    sent = mine;
    const table = { game, rules: { ...rules, ...mine }, people: people.map(({ id }) => id) };
    await session.hostLine?.act({ do: "set_table", ...table });
    if (sent === mine) sent = {};
  };
  const game = keptChoice((name) => session.hostLine?.act({ do: "set_table", game: name }), redraw);
  const timer = timerChoice(session);
  /** @type {Record<string, ReturnType<typeof keptChoice>>} */
  const kept = {};
  /** @param {typeof segments | typeof dropdown} control @param {Choice} choice */
  const offer = (control, { rule, label, options }) => {
    const key = `${label} ${rule}`;
    kept[key] ??= keptChoice((value) => change({ [rule]: value }), redraw);
    return kept[key].draw(control, say(label), options, session.view.room.rules[rule]);
  };

  const draw = () => {
    const { room } = session.view;
    const about = GAMES[room.game];
    const host = session.hostLine;
    const games = Object.entries(GAMES).map(([value, { title }]) => ({ value, label: say(title) }));
    const main = [
      game.draw(segments, say("game"), games, room.game),
      ...about
        .inSight(room)
        .map((choice) =>
          offer(choice.options.length > MOST_SEGMENTS ? dropdown : segments, choice),
        ),
    ];
    const rest = [...about.houseRules(room).map((choice) => offer(dropdown, choice)), timer.draw()];
    refill(inSight, room.game, () => main);
    refill(folded, room.game, () => rest);
    inSight.disabled = folded.disabled = !host;

    // Nobody can scroll a TV or open a fold on it, so it states the rules instead.
    inSight.hidden = houseRules.hidden = session.isScreen && !host;
    inForce.hidden = !inSight.hidden;
    refill(inForce, [inForce.hidden, room.game, room.rules, room.people, room.timer], () =>
      inForce.hidden
        ? null
        : [h("h2", {}, say(about.title)), h("ul", {}, rulesInForce(room)), stepsOf(room)],
    );

    const better = about.advice?.(session);
    advice.hidden = !better;
    refill(advice, [better, Boolean(host)], () => [
      better && h("p", {}, better.text),
      better && host && button(better.label, () => change(better.rules), "button small ivory"),
    ]);
  };
  return { el: h("section", "panel paper settings", advice, inSight, houseRules, inForce), draw };
}

/** @param {Room} room @param {Choice} choice */
export function statement({ rules }, { rule, label, said = label, options }) {
  const option = options.find(({ value }) => value === rules[rule]);
  const value = option?.isName ? asName(option.label) : (option?.label ?? String(rules[rule]));
  return [`${say(said)}: `, h("b", {}, value)];
}

/** @param {Room} room */
function stepsOf(room) {
  const { steps } = GAMES[room.game].help(room.rules, Math.max(2, room.people.length));
  return h(
    "ol",
    "steps",
    steps.map((step) => h("li", {}, step)),
  );
}

/** The main choices, and whichever house rules are not the usual ones. @param {Room} room */
function rulesInForce(room) {
  const about = GAMES[room.game];
  const main = about.inSight(room).filter(({ options }) => options.length);
  const changed = about
    .houseRules(room)
    .filter(({ rule }) => room.rules[rule] !== room.printed?.[rule])
    .filter(({ rule }) => !main.some((choice) => choice.rule === rule));
  const timer = [`${say("turnTimer")}: `, h("b", {}, say("seconds", { n: room.timer }))];
  const all = [...main, ...changed].map((choice) => statement(room, choice));
  return [...all, ...(room.timer ? [timer] : [])].map((each) => h("li", {}, each));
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

/** @param {Session} session */
export function timerChoice(session) {
  const send = (/** @type {number} */ seconds) =>
    session.hostLine?.act({ do: "set_timer", seconds });
  const kept = keptChoice(send, () => session.redraw());
  const draw = () => {
    const { timer } = session.view.room;
    const options = [...new Set([...TIMERS, timer])].map((n) => ({
      value: n,
      label: n ? say("seconds", { n }) : say("off"),
    }));
    return kept.draw(dropdown, say("turnTimer"), options, timer);
  };
  return { draw };
}
