// Giving a name, to take a seat.

import { recall, remember } from "../kit/memory.js";
import { say } from "../kit/say.js";
import { lineForm, promptThen } from "../kit/sheet.js";

/** @import { Session } from "../net/session.js" */
/** @import { Word } from "../words.js" */

export const NAME_LIMIT = 40;

/** @param {Word} action */
export function askName(action) {
  const value = recall("name");
  return { label: say("yourName"), action: say(action), value, maxlength: NAME_LIMIT };
}

/** @param {Session} session @param {string} name */
async function sitAsMyself(session, name) {
  const sat = await session.sit(name);
  if (sat) remember("name", name);
  return sat;
}

/** @param {Session} session */
export function doorForm(session) {
  return lineForm(askName("sitDown"), (name) => sitAsMyself(session, name));
}

/** @param {Session} session */
export function askForSeat(session) {
  const sheet = promptThen(say("askForSeat"), askName("askHost"), (name) =>
    sitAsMyself(session, name),
  );
  sheet.body.append(say("askForSeatNote"));
}

/** @param {Session} session */
export function addPlayerHere(session) {
  const ask = { label: say("theirName"), action: say("add"), maxlength: NAME_LIMIT };
  const sheet = promptThen(say("addPlayerHere"), ask, (name) => session.sit(name));
  sheet.body.append(say("addPlayerHereNote"));
}
