// After a game: the podium, a few true highlights, the evening's tally, and what next.

import { sounds } from "../kit/device/sound.js";
import { button, enable, h, range, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { isInGame, nameOf, namesOf, nameTag, personTag, tint } from "../kit/people.js";
import { say } from "../kit/say.js";
import { announce } from "../kit/voice.js";
import { hostName } from "./menu.js";
import { downloadLink, keepRecord } from "./records.js";

/** @import { Line } from "../net/line.js" */
/** @import { Session } from "../net/session.js" */
/** @import { GameModule, Person, Room, Screen, View } from "../types.js" */
/** @typedef {"shut" | "lowest" | "streak" | "doubles" | "quickest" | "stumped" | "yeses" | "cards"} Feat */
/** @typedef {{ kind: Feat, seats: number[], count: number }} Highlight */

/** @param {Session} session @param {GameModule} game @returns {Screen} */
export function podium(session, game) {
  const places = h("section", "panel felt standings");
  const highlights = h("div", "stack tight");
  const evening = h("div", "stack tight");
  const links = h("div", "row wrap", game.afterword(session));
  const start = h("div", "start");
  /** @type {Highlight[]} */
  let feats = [];
  /** @type {Promise<string> | null} */
  let record = null;
  /** @type {HTMLElement | null} */
  let download = null;
  session.line.ask("highlights").then(
    (found) => {
      feats = found;
      session.redraw();
    },
    () => {},
  );
  announce(headline(session.view));
  sounds.win();

  /** @param {string} text */
  const offer = (text) => {
    download?.remove();
    download = links.appendChild(downloadLink(new Blob([text]), session.view.room.game, "button"));
  };
  const draw = () => {
    const { view, hostLine: host } = session;
    const { room, summary } = view;
    // The host may yet change a name.
    const names = room.people.map(({ name }) => name);
    refill(places, names, () => [
      summary.winner !== null && confetti(room),
      h("h2", {}, headline(view)),
      standings(room, game.points(view), game),
    ]);
    refill(highlights, [names, feats], () => [
      h("h2", {}, say("highlights")),
      h("ul", "highlights", feats.map(highlight(room))),
    ]);
    highlights.hidden = !feats.length;
    refill(evening, [names, room.tally], () => tally(room));
    evening.hidden = !evening.childElementCount;
    news.hidden =
      session.isScreen && highlights.hidden && evening.hidden && !links.childElementCount;
    const name = hostName(room);
    refill(start, [Boolean(host), name, playersShort(room)], () =>
      host ? whatNext(host, room) : name && h("p", {}, say("hostChoosesNext", { name })),
    );
    if (!session.isScreen && record !== keepRecord(session)) {
      record = keepRecord(session);
      record.then(offer, () => {});
    }
  };
  const news = h("section", "panel paper", highlights, evening, links);
  return { el: h("div", "podium", places, news, start), draw };
}

/** @param {View} view */
function headline({ room, summary }) {
  return summary.winner === null
    ? say(room.people.length === 1 ? "gameOver" : "noWinner")
    : say("winsTheGame", { name: nameOf(room, summary.winner) });
}

/** How many more it would take to play again. @param {Room} room */
function playersShort({ people, standing, seats }) {
  const waiting = standing.filter((each) => each.wants_seat && !each.turned_away && !each.claims);
  return Math.max(0, seats[0] - people.filter(({ left }) => !left).length - waiting.length);
}

/** @param {Line} host @param {Room} room */
function whatNext(host, room) {
  const go = (/** @type {string} */ where) => () => host.move({ do: where }, room.stage);
  const n = playersShort(room);
  const again = button(
    n ? say("needMore", { n }) : say("playAgain"),
    go("start"),
    "button brass large",
  );
  enable(again, !n);
  return [button(say("changeTable"), go("to_lobby"), "button large"), again];
}

/** @param {Room} room @param {number[]} points @param {GameModule} game */
function standings(room, points, game) {
  const seats = range(points.length).filter((seat) => isInGame(room, seat));
  seats.sort((one, other) => points[other] - points[one]);
  const step = (/** @type {number} */ seat) => {
    const place = 1 + seats.filter((other) => points[other] > points[seat]).length;
    return h(
      "li",
      { vars: { place } },
      h("div", "who", place === 1 && points[seat] > 0 && icon("crown"), nameTag(room, seat)),
      h(
        "div",
        "step wood",
        seats.length > 1 && h("b", {}, say("place", { n: place })),
        say(game.pointsWord(room), { n: points[seat] }),
      ),
    );
  };
  // Nobody stands on a step while their equal is left off.
  const raised = seats.filter((seat) => seats.length < 4 || points[seat] > points[seats[3]]).length;
  return [
    raised > 0 && h("ol", "steps-up", seats.slice(0, raised).map(step)),
    seats.length > raised &&
      h(
        "ol",
        { class: "also-ran", start: raised + 1 },
        seats
          .slice(raised)
          .map((seat) => h("li", {}, nameTag(room, seat), h("b", {}, points[seat]))),
      ),
  ];
}

/** @param {Room} room */
function highlight(room) {
  return (/** @type {Highlight} */ { kind, seats, count }) =>
    h("li", {}, say(`feat.${kind}`, { names: namesOf(room, seats), n: count }));
}

/** @param {Room} room */
function tally(room) {
  const won = (/** @type {Person} */ { id }) => room.tally[id] ?? 0;
  const winners = [...room.people, ...room.standing, ...room.gone].filter(won);
  if (room.games < 2 || !winners.length) return null;
  winners.sort((one, other) => won(other) - won(one));
  const row = (/** @type {Person} */ person) => {
    const seat = room.people.indexOf(person);
    const tag = seat < 0 ? personTag(person) : nameTag(room, seat);
    return h("li", {}, tag, say("gamesWon", { n: won(person) }));
  };
  return [h("h2", {}, say("tonight")), h("ul", "tally", winners.map(row))];
}

/** @param {Room} room */
function confetti({ people }) {
  const scrap = (/** @type {number} */ index) => {
    const luck = { across: Math.random(), late: Math.random() };
    return h("i", { vars: { ...tint(people[index % people.length].colour), ...luck } });
  };
  return h("div", { class: "confetti", "aria-hidden": true }, range(28).map(scrap));
}
