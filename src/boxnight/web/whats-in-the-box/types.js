/**
 * @typedef {object} Secret
 * @property {string | null} thing
 * @property {boolean} idea_card
 * @property {string | null} picture
 * @property {boolean} real_box
 * @property {string | null} known_as
 */

/**
 * @typedef {object} Exchange
 * @property {number} number
 * @property {number} seat
 * @property {"ask" | "guess" | "shake" | "hint"} kind
 * @property {string} [text]
 * @property {"yes" | "no" | "void"} [reply]
 * @property {boolean} [card_won]
 * @property {boolean} [taken_back]
 * @property {boolean} [struck]
 * @property {string} [understood_as]
 * @property {"not_yes_no" | "unsure" | "repeat" | "guess" | "spelling" | "too_broad"} [why]
 * @property {string[]} [suggestions]
 * @property {string} [offer]
 * @property {string} [caption]
 * @property {boolean} [sometimes]
 * @property {boolean} [close]
 * @property {boolean} [opinion]
 */

/**
 * @typedef {object} Play
 * @property {{ marble: number, things_to_win: number, keeper: string, free_shake: boolean, hints: boolean }} rules
 * @property {string[]} can
 * @property {Secret | null} secret
 * @property {number} keeper
 * @property {number | null} turn
 * @property {number} marble
 * @property {number[]} cards
 * @property {Exchange[]} exchanges
 * @property {number} run
 * @property {boolean} holding
 * @property {"light" | "medium" | "heavy" | null} weight
 * @property {boolean} free_shake
 * @property {boolean} shake_refused In this turn.
 * @property {number[]} out
 * @property {number | null} round_winner
 * @property {boolean} annulled
 * @property {"host" | "keeper_skipped" | "player_left" | "unknown_thing" | null} why_annulled
 * @property {number | null} next_keeper
 * @property {number | null} takes_back The number of the exchange whose answer would be undone.
 * @property {Secret[][]} shelves
 */

/** @typedef {import("../types.js").View<Play, { things: number[] }>} View */
/** @typedef {{ pcm: string, knocks: [number, number][] }} Sound */

/**
 * What lies under the thumb of one player, in one role.
 * @typedef {object} Dock
 * @property {HTMLElement} el
 * @property {() => void} draw
 * @property {(event: KeyboardEvent) => void} [key]
 * @property {() => void} [close]
 */

export {};
