// The shapes of what the server sends, and of what a game gives the pages.

/** @import { Session } from "./net/session.js" */
/** @import { Word } from "./words.js" */

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {number} colour
 * @property {Level} [bot]
 * @property {Level} [stand_in]
 * @property {number} [stand_in_from]
 * @property {boolean} [wants_seat]
 * @property {number} [claims] Whose seat they ask to have back.
 * @property {boolean} [turned_away]
 * @property {boolean} [left]
 */

/** @typedef {"easy" | "normal" | "expert"} Level */
/** @typedef {Record<string, string | number | boolean>} Rules */

/**
 * @typedef {object} Room
 * @property {string} game
 * @property {number} games How many have been started.
 * @property {Rules} rules
 * @property {Rules | null} printed The default rules, in the lobby.
 * @property {[number, number]} seats The fewest and the most.
 * @property {Person[]} people By seat.
 * @property {Person[]} standing
 * @property {Person[]} gone Those who won a game before they left.
 * @property {number[]} removed The seats that left while this game was being played.
 * @property {string} stage The whole table's moment.
 * @property {number | null} host
 * @property {Record<number, number>} tally
 * @property {number} timer
 * @property {string | null} address
 * @property {number} patience
 * @property {number} still Seconds since anything happened.
 * @property {Record<number, number>} waited Seconds, for each seat that play waits for.
 */

/**
 * @typedef {object} Summary
 * @property {string} game
 * @property {number} round
 * @property {boolean} round_over
 * @property {boolean} game_over
 * @property {number | null} winner
 */

/**
 * In the lobby `summary` and `play` are null.
 * @template [Play=any]
 * @template [Extra=any]
 * @typedef {object} View
 * @property {number | null} seat
 * @property {number | null} me
 * @property {string | null} moment
 * @property {Summary & Extra} summary
 * @property {Play} play
 * @property {Room} room
 */

/**
 * What a game's screen draws from. A replay gives one with no hands.
 * @typedef {Pick<Session, "view" | "hands" | "hostLine" | "isScreen" | "hasScreen" | "redraw"
 *   | "finish"> & { line: Session["line"] | null }} Table
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} el
 * @property {() => void} draw
 * @property {(seat: number | null, show: any) => void} [show]
 * @property {(event: KeyboardEvent) => void} [key]
 * @property {() => void} [close]
 */

/**
 * @typedef {object} Choice
 * @property {string} rule
 * @property {Word} label
 * @property {Word} [said] In place of a label that is a question.
 * @property {import("./kit/choices.js").Option[]} options
 */

/**
 * @typedef {object} QuickStart
 * @property {Word} label
 * @property {Rules} rules
 * @property {Level[]} bots
 */

/** @typedef {{ steps: string[], rulings: string[], keys: string[] }} Help */
/** @typedef {{ text: string, label: string, rules: Rules }} Advice Rules that would suit better. */

/**
 * What the home page and the lobby know of a game.
 * @typedef {object} About
 * @property {Word} title
 * @property {Word} blurb
 * @property {() => Element} art
 * @property {[QuickStart, QuickStart]} quickStarts
 * @property {(room: Room) => Choice[]} inSight
 * @property {(room: Room) => Choice[]} houseRules
 * @property {(session: Session) => Advice | null} [advice] For the lobby.
 * @property {(rules: Rules, players: number) => Help} help
 * @property {() => Promise<GameModule>} load
 */

/**
 * @typedef {object} GameModule
 * @property {(table: Table) => Screen} screen
 * @property {(view: View) => number[]} points By seat.
 * @property {(room: Room) => Word} pointsWord
 * @property {(session: Session) => import("./kit/dom.js").Leaf} [helps] For the table's menu.
 * @property {(session: Session) => import("./kit/dom.js").Leaf[]} afterword Shown with the podium.
 * @property {(session: Session) => { label: string, request: object }[]} hostDeeds
 */

export {};
