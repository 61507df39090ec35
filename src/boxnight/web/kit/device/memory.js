// What this device remembers. What a browser refuses to store stays in this tab's history entry,
// which outlasts a reload and is handed from page to page.

/**
 * @typedef {object} Visit
 * @property {string[]} tokens One for each player on this device.
 * @property {string} [screenToken] The host's, while this device is the shared screen.
 * @property {number} [was] The id of the person who last played here.
 * @property {number} [nextGame] The first of the room's games that may be missing from `past`.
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
 * @property {boolean} coach
 * @property {string[]} tipsSeen
 * @property {Record<string, Visit>} visits
 * @property {PastGame[]} past Newest first.
 */

const MOST_VISITS = 30;
export const MOST_PAST_GAMES = 20;

/** @type {Memory} */
const BLANK = {
  name: "",
  muted: false,
  hearShakesHere: false,
  coach: false,
  tipsSeen: [],
  visits: {},
  past: [],
};

/** @type {Partial<Memory>} */
const unsaved = history.state?.unsaved ?? {};

/** @template {keyof Memory} Key @param {Key} key @returns {Memory[Key]} */
export function recall(key) {
  try {
    const stored = unsaved[key] ?? JSON.parse(localStorage.getItem(`boxnight.${key}`) ?? "null");
    return stored ?? BLANK[key];
  } catch {
    return BLANK[key];
  }
}

/** @template {keyof Memory} Key @param {Key} key @param {Memory[Key]} value */
export function remember(key, value) {
  if (store(key, value)) delete unsaved[key];
  else unsaved[key] = value;
  if (handOver() || history.state?.unsaved) history.replaceState({ ...history.state, unsaved }, "");
}

/** The history state that the next page needs, if there is anything that could not be stored. */
export function handOver() {
  return Object.keys(unsaved).length ? { unsaved } : null;
}

/** @param {keyof Memory} key @param {unknown} value */
function store(key, value) {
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
  const visits = { ...recall("visits"), [code]: { ...visitTo(code), at: Date.now(), ...changes } };
  const kept = Object.entries(visits)
    .filter(([, visit]) => visit.tokens.length || visit.screenToken || visit.was)
    .sort(([, one], [, other]) => other.at - one.at);
  remember("visits", Object.fromEntries(kept.slice(0, MOST_VISITS)));
}

/** @param {string} code */
export function forgetVisit(code) {
  noteVisit(code, { tokens: [], screenToken: undefined, was: undefined });
}

/** @param {PastGame} game */
export function keepPastGame(game) {
  const past = [game, ...recall("past").filter((other) => other.id !== game.id)];
  let count = Math.min(past.length, MOST_PAST_GAMES);
  while (count && !store("past", past.slice(0, count))) count--;
}
