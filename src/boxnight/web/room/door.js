// Giving a name, to take a seat or to have one back.

import { recall, remember, visitTo } from "../kit/device/memory.js";
import { button, h } from "../kit/dom.js";
import { nameOf } from "../kit/people.js";
import { say } from "../kit/say.js";
import { closeSheets, lineForm, promptThen } from "../kit/sheet.js";
import { LIMITS } from "../net/limits.js";

/** @import { Session } from "../net/session.js" */
/** @import { Room } from "../types.js" */
/** @import { Word } from "../words.js" */

/** @param {Word} action */
export function askName(action, value = recall("name")) {
  return { label: say("yourName"), action: say(action), value, maxlength: LIMITS.name };
}

/** Whether one more can sit down now, or for the next game if this one is over.
 * @param {Session} session */
export function hasFreeSeat({ view: { room, summary } }) {
  const playing = summary && !summary.game_over;
  const taken = room.people.filter((person) => playing || !person.left).length;
  return taken < room.seats[1] && !(playing && taken === 1);
}

/** @param {Session} session @param {string} name @param {number} [claim] */
async function sitAsMyself(session, name, claim) {
  if (!session.isOutside) return true; // in another tab, or by an earlier tap
  const { was } = visitTo(session.code);
  const stillThere = session.view.room.people.some(({ id, left }) => id === was && !left);
  const sat = await session.sit(name, claim ?? (stillThere ? undefined : was));
  if (sat) remember("name", name);
  return Boolean(sat);
}

/** The seats whose phones are not connected. @param {Session} session */
export function awaySeats({ view: { room }, here }) {
  return room.people.flatMap(({ id, bot, left }, seat) =>
    bot || left || here.includes(id) ? [] : seat,
  );
}

/** For someone on a new phone, or at a new address.
 * @param {Session} session @param {(person: Room["people"][0]) => Promise<unknown>} claim */
function claims(session, claim) {
  const { room } = session.view;
  const offer = (/** @type {number} */ seat) =>
    button(say("iAm", { name: nameOf(room, seat) }), async () => {
      if (await claim(room.people[seat])) closeSheets();
    });
  const buttons = awaySeats(session).map(offer);
  const question = h("span", "label", say("alreadyAtTable"));
  return h("div", { hidden: !buttons.length }, question, h("div", "row wrap", buttons));
}

/** @param {Session} session */
export function ownClaims(session) {
  return claims(session, ({ name, id }) => sitAsMyself(session, name, id));
}

/** @param {Session} session */
export function doorForm(session) {
  return lineForm(askName("sitDown"), (name) => sitAsMyself(session, name));
}

/** @param {Session} session @param {string} [typed] A name that was begun in the lobby. */
export function askForSeat(session, typed) {
  const sheet = promptThen(say("askForSeat"), askName("askHost", typed), (name) =>
    sitAsMyself(session, name),
  );
  sheet.body.append(
    say(hasFreeSeat(session) ? "askForSeatNote" : "noSeatNote"),
    ownClaims(session),
  );
}

/** A seat to share this device for: a free one, or one whose phone is gone.
 * @param {Session} session */
export function canShare(session) {
  return !session.isScreen && (hasFreeSeat(session) || awaySeats(session).length > 0);
}

/** @param {Session} session */
export function addPlayerHere(session) {
  /** @param {string} name @param {number} [person] Whose seat they have back. */
  const add = async (name, person) => {
    const line = await session.sit(name, person);
    // The host need not be asked about their own doing.
    if (line?.view.seat === null) {
      const newcomer = line.view.me;
      await session.hostLine?.act(
        person ? { do: "give_seat", person, newcomer } : { do: "admit", person: newcomer },
      );
    }
    return Boolean(line);
  };
  const ask = { label: say("theirName"), action: say("add"), maxlength: LIMITS.name };
  const sheet = promptThen(say("addPlayerHere"), ask, add);
  sheet.body.querySelector("form")?.toggleAttribute("hidden", !hasFreeSeat(session));
  sheet.body.append(
    say("addPlayerHereNote"),
    claims(session, ({ name, id }) => add(name, id)),
  );
}
