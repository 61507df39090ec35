// One colour and one shape for each player, so that colour never has to do the work alone.

import { h, svg } from "./dom.js";
import { icon } from "./icons.js";
import { asName, list, say } from "./say.js";

/** @import { Person, Room, View } from "../types.js" */

const MARKS = /** @type {const} */ ([
  ["#ff8f7d", "M12 3a9 9 0 1 0 .01 0z", "mark.circle"],
  ["#7fc0ff", "M4 4h16v16H4z", "mark.square"],
  [
    "#ffd95e",
    "M12 1.5l3.1 6.9 7.4.8-5.5 5 1.5 7.4-6.5-3.8-6.5 3.8 1.5-7.4-5.5-5 7.4-.8z",
    "mark.star",
  ],
  ["#cfa8ff", "M12 2.5L22.5 21h-21z", "mark.triangle"],
  ["#a8e67a", "M12 1l10 11-10 11L2 12z", "mark.diamond"],
  ["#ffa6d2", "M12 22C-5 10 5-2.5 12 6.5 19-2.5 29 10 12 22z", "mark.heart"],
  ["#ffb259", "M7 3h10l5.5 9L17 21H7l-5.5-9z", "mark.hexagon"],
  ["#6fe3dc", "M12 1c4 6 7.5 9.5 7.5 14a7.5 7.5 0 0 1-15 0C4.5 10.5 8 7 12 1z", "mark.drop"],
  ["#f4f0e6", "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z", "mark.moon"],
  ["#d9b48f", "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z", "mark.cross"],
  ["#e4f06a", "M15 1L3.5 14H10l-1 9L20.5 10H14z", "mark.bolt"],
  ["#aab4ff", "M12 2a10 10 0 1 0 .01 0zm0 5.5a4.5 4.5 0 1 1-.01 0z", "mark.ring"],
  ["#b9c6c9", "M3 2h18v9c0 6-5 9.5-9 11.5C8 20.5 3 17 3 11z", "mark.shield"],
]);

/** The CSS variables that dress anything in a player's colour. @param {number} colour */
export function tint(colour) {
  return { player: MARKS[colour][0] };
}

/** @param {number} colour */
export function markName(colour) {
  return say(MARKS[colour][2]);
}

/** @param {number} colour */
export function mark(colour) {
  const props = { class: "mark", viewBox: "0 0 24 24", "aria-hidden": true, vars: tint(colour) };
  return svg("svg", props, svg("path", { d: MARKS[colour][1], "fill-rule": "evenodd" }));
}

/** The second Sam is "Sam (2)". @param {Room} room @param {number} seat */
export function nameOf(room, seat) {
  const { name } = room.people[seat];
  const same = (/** @type {Person} */ other) => other.name.toLowerCase() === name.toLowerCase();
  const earlier = room.people.slice(0, seat).filter(same).length;
  return earlier ? `${name} (${earlier + 1})` : name;
}

/** @param {Room} room @param {number[]} seats */
export function namesOf(room, seats) {
  return list(seats.map((seat) => asName(nameOf(room, seat))));
}

/** Whoever goes home once a game is over is still in its results.
 * @param {Room} room @param {number} seat */
export function isInGame(room, seat) {
  return !room.removed.includes(seat);
}

/** @param {Person} person */
export function isBot(person) {
  return Boolean(person.bot ?? person.stand_in);
}

/** Whether a bot plays this seat now. A Keeper's stand-in waits for the round to end.
 * @param {View} view @param {number} seat */
export function botPlays({ room, summary }, seat) {
  const { bot, stand_in, stand_in_from = 0 } = room.people[seat];
  return Boolean(bot ?? (stand_in && summary.round + Number(summary.round_over) >= stand_in_from));
}

/** Whether bots play every seat but these. @param {View} view @param {View["seat"][]} seats */
export function onlyBotsBeside(view, seats) {
  return view.room.people.every(
    ({ left }, seat) => left || seats.includes(seat) || botPlays(view, seat),
  );
}

/** @param {Room} room @param {number} seat */
export function nameTag(room, seat) {
  return personTag(room.people[seat], nameOf(room, seat));
}

/** @param {Person} person */
export function personTag(person, name = person.name) {
  return h(
    "span",
    { class: "name-tag", vars: { letters: person.name.length } },
    mark(person.colour),
    h("bdi", { translate: "no" }, name),
    isBot(person) && [icon("bot"), h("span", "unseen", say("isBot"))],
  );
}
