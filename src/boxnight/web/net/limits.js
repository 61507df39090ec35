// The server's limits and timeouts, which server/pages.py writes into index.html.

/**
 * @typedef {object} Limits
 * @property {number} name The most characters, as are the next three.
 * @property {number} thing
 * @property {number} question
 * @property {number} paste
 * @property {number} colours How many there are to pick from.
 * @property {number} idle_seconds Until anyone may skip a player.
 * @property {number} standstill_seconds Until anyone may take over as host.
 */

/** @type {Limits} */
export const LIMITS = JSON.parse(String(document.documentElement.dataset.limits));
