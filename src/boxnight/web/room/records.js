// A finished game's record: kept on this device, and offered as a file.

import { keepPastGame, MOST_PAST_GAMES, noteVisit, recall, visitTo } from "../kit/device/memory.js";
import { h } from "../kit/dom.js";
import { nameOf } from "../kit/people.js";
import { asName, list, say } from "../kit/say.js";
import { record, replay } from "../net/api.js";

/** @import { Session } from "../net/session.js" */
/** @import { Summary } from "../types.js" */

let latest = { of: "", text: Promise.resolve("") };

/** The record of the game that has just ended. @param {Session} session */
export function keepRecord({ code, line: { seq }, view: { room, summary } }) {
  // After the end the host can still award a round, or strike a name or a line.
  const of = `${code} ${seq}`;
  if (latest.of !== of) {
    const names = room.people.map((_, seat) => nameOf(room, seat));
    latest = { of, text: record(code, room.games) };
    latest.text.then(
      (text) => keep(code, room.games, names, summary, text),
      () => (latest.of = ""),
    );
  }
  return latest.text;
}

/**
 * Keeps the games that ended while this device was asleep or away.
 * @param {string} code
 * @param {number} finished How many of the room's games are over.
 */
export async function keepMissedGames(code, finished) {
  const { nextGame = finished } = visitTo(code);
  for (let n = Math.max(1, nextGame, finished + 1 - MOST_PAST_GAMES); n <= finished; n++) {
    if (!recall("past").some(({ id }) => id === `${code} ${n}`)) {
      const text = await record(code, n);
      const { players, summary } = await replay(new Blob([text]), 1);
      keep(code, n, players, summary, text);
    }
    noteVisit(code, { nextGame: n + 1, at: visitTo(code).at });
  }
}

/** @param {string} code @param {number} n @param {string[]} players @param {Summary} summary
 * @param {string} record */
function keep(code, n, players, { game, winner }, record) {
  const names = list(players.map(asName));
  const result = winner === null ? names : say("pastResult", { name: players[winner], names });
  keepPastGame({ id: `${code} ${n}`, game, result, at: Date.now(), record });
}

/** @param {Blob} file @param {string} game @param {string} style */
export function downloadLink(file, game, style) {
  const download = `${game}-${new Date().toISOString().slice(0, 10)}.jsonl`;
  return h("a", { class: style, href: URL.createObjectURL(file), download }, say("download"));
}
