// What this device remembers. A browser that refuses storage still plays until it reloads.

/**
 * @typedef {object} Visit
 * @property {string[]} tokens One for each player on this device.
 * @property {string} [screenToken] The host's, while this device is the shared screen.
 * @property {number} at
 */

/**
 * @typedef {object} PastGame
 * @property {string} id
 * @property {string} game
 * @property {string} result
 * @property {number} at
 * @property {string} record
 */

/**
 * @typedef {object} Memory
 * @property {string} name
 * @property {boolean} muted
 * @property {boolean} hearShakesHere
 * @property {string[]} tipsSeen
 * @property {Record<string, Visit>} visits
 * @property {PastGame[]} past Newest first.
 */

const MOST_VISITS = 30;
const MOST_PAST_GAMES = 20;

/** @type {Memory} */
const unsaved = {
  name: "",
  muted: false,
  hearShakesHere: false,
  tipsSeen: [],
  visits: {},
  past: [],
};

/** @template {keyof Memory} Key @param {Key} key @returns {Memory[Key]} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`boxnight.${key}`) ?? "null") ?? unsaved[key];
  } catch {
    return unsaved[key];
  }
}

/** False if it could not be stored.
 * @template {keyof Memory} Key @param {Key} key @param {Memory[Key]} value */
export function remember(key, value) {
  unsaved[key] = value;
  try {
    localStorage.setItem(`boxnight.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} code @returns {Visit} */
export function visitTo(code) {
  return recall("visits")[code] ?? { tokens: [], at: 0 };
}

/** @param {string} code @param {Partial<Visit>} changes */
export function noteVisit(code, changes) {
  const visits = { ...recall("visits"), [code]: { ...visitTo(code), ...changes, at: Date.now() } };
  const kept = Object.entries(visits)
    .filter(([, visit]) => visit.tokens.length || visit.screenToken)
    .sort(([, one], [, other]) => other.at - one.at);
  remember("visits", Object.fromEntries(kept.slice(0, MOST_VISITS)));
}

/** @param {PastGame} game */
export function keepPastGame(game) {
  const past = [game, ...recall("past").filter((other) => other.id !== game.id)];
  let count = Math.min(past.length, MOST_PAST_GAMES);
  while (count && !remember("past", past.slice(0, count))) count--;
}
