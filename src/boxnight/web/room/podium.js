// After a game: the podium, a few true highlights, the evening's tally, and what next.

import { button, fill, h, range, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { nameOf, nameTag, tint } from "../kit/people.js";
import { list, say } from "../kit/say.js";
import { sounds } from "../kit/sound.js";
import { announce } from "../kit/voice.js";
import { hostName } from "./menu.js";
import { downloadLink, keepRecord } from "./records.js";

/** @import { Session } from "../net/session.js" */
/** @import { GameModule, Room, Screen } from "../types.js" */
/** @typedef {"shut" | "lowest" | "streak" | "doubles" | "quickest" | "stumped" | "yeses" | "cards"} Feat */

/** @param {Session} session @param {GameModule} game @returns {Screen} */
export function podium(session, game) {
  const { room, summary } = session.view;
  const alone = room.people.length === 1;
  const headline =
    summary.winner === null
      ? say(alone ? "gameOver" : "noWinner")
      : say("winsTheGame", { name: nameOf(room, summary.winner) });
  const highlights = h("ul", "highlights");
  const links = h("div", "row wrap", game.afterword(session));
  const start = h("div", "start");
  session.line.ask("highlights").then(
    (found) => fill(highlights, found.map(highlight(room))),
    () => {},
  );
  if (!session.isScreen) {
    const offer = (/** @type {string} */ text) =>
      links.append(downloadLink(new Blob([text]), room.game, "button"));
    keepRecord(session).then(offer, () => {});
  }
  announce(headline);
  sounds.win();

  const el = h(
    "div",
    "podium",
    h(
      "section",
      "panel felt standings",
      summary.winner !== null && confetti(room),
      h("h2", {}, headline),
      standings(room, game.points(session.view), game),
    ),
    h("section", "panel paper", h("h2", {}, say("highlights")), highlights, tally(room), links),
    start,
  );
  const draw = () => {
    const host = session.hostLine;
    const name = hostName(session.view.room);
    refill(start, [Boolean(host), name], () =>
      host
        ? [
            button(say("changeTable"), () => host.act({ do: "to_lobby" }), "button large"),
            button(say("playAgain"), () => host.act({ do: "start" }), "button brass large"),
          ]
        : h("p", {}, say("hostChoosesNext", { name })),
    );
  };
  return { el, draw };
}

/** @param {Room} room @param {number[]} points @param {GameModule} game */
function standings(room, points, game) {
  const seats = range(points.length).filter((seat) => !room.people[seat].left);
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
        say(game.pointsWord, { n: points[seat] }),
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
  return (/** @type {{ kind: Feat, seats: number[], count: number }} */ { kind, seats, count }) => {
    const names = list(seats.map((seat) => nameOf(room, seat)));
    return h("li", {}, say(`feat.${kind}`, { names, n: count }));
  };
}

/** @param {Room} room */
function tally(room) {
  const won = (/** @type {number} */ seat) => room.tally[room.people[seat].id] ?? 0;
  const seats = range(room.people.length).filter(won);
  if (room.games < 2 || !seats.length) return null;
  seats.sort((one, other) => won(other) - won(one));
  const row = (/** @type {number} */ seat) =>
    h("li", {}, nameTag(room, seat), say("gamesWon", { n: won(seat) }));
  return [h("h2", {}, say("tonight")), h("ul", "tally", seats.map(row))];
}

/** @param {Room} room */
function confetti({ people }) {
  const scrap = (/** @type {number} */ index) => {
    const luck = { across: Math.random(), late: Math.random() };
    return h("i", { vars: { ...tint(people[index % people.length].colour), ...luck } });
  };
  return h("div", { class: "confetti", "aria-hidden": true }, range(28).map(scrap));
}
