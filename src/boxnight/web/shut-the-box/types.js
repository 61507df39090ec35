/**
 * @typedef {object} Board
 * @property {number[]} up
 * @property {number[]} dice
 * @property {boolean} must_flip
 * @property {boolean} done
 * @property {number} rolls
 * @property {boolean} out
 */

/**
 * @typedef {object} Rules
 * @property {"digits" | "sum" | "count"} scoring
 * @property {"race" | "together" | "turns"} pace
 * @property {"never" | "may_after_7" | "must_at_6"} one_die
 * @property {number} rounds
 * @property {number} tiles
 * @property {2 | "any"} flip
 * @property {number} tumble_ms
 * @property {boolean} coach
 * @property {boolean} own_sums
 */

/**
 * @typedef {object} Play
 * @property {Rules} rules
 * @property {Board[]} boards
 * @property {number[]} waiting_for
 * @property {number[]} round_winners
 * @property {boolean} annulled
 * @property {"roll" | "flip" | "next_round" | null} can
 * @property {number[]} dice_counts
 * @property {number[][]} flips
 */

/** @typedef {import("../types.js").View<Play, { scores: number[], wins: number[] }>} View */

export {};
