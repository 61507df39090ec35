// A finished game's record: kept on this device, and offered as a file.

import { h } from "../kit/dom.js";
import { keepPastGame } from "../kit/memory.js";
import { nameOf } from "../kit/people.js";
import { list, say } from "../kit/say.js";
import { record } from "../net/api.js";

/** @import { Session } from "../net/session.js" */

let latest = { of: "", text: Promise.resolve("") };

/** The record of the game that has just ended. @param {Session} session */
export function keepRecord({ code, view: { room, summary } }) {
  const id = `${code} ${room.games}`;
  // An award can change the winner after the end.
  const of = `${id} ${summary.winner}`;
  if (latest.of !== of) {
    const names = list(room.people.map((_, seat) => nameOf(room, seat)));
    const winner = summary.winner === null ? null : nameOf(room, summary.winner);
    const result = winner === null ? names : say("pastResult", { winner, names });
    latest = { of, text: record(code, room.games) };
    latest.text.then(
      (text) => keepPastGame({ id, game: room.game, result, at: Date.now(), record: text }),
      () => (latest.of = ""),
    );
  }
  return latest.text;
}

/** @param {Blob} file @param {string} game @param {string} style */
export function downloadLink(file, game, style) {
  const download = `${game}-${new Date().toISOString().slice(0, 10)}.jsonl`;
  return h("a", { class: style, href: URL.createObjectURL(file), download }, say("download"));
}
