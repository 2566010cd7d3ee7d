// What bot/words/touch.py sends. Never loaded: types only.

/**
 * @typedef {object} Board
 * @property {string[]} columns
 * @property {string} centre
 * @property {Record<string, number>} bonuses
 * @property {Record<string, string>} tiles Letters, by square.
 * @property {string[]} latest The squares of the last word.
 * @property {string} stage
 * @property {[string, number][]} scores
 * @property {string} facts
 * @property {string} news
 * @property {Rack[]} racks
 * @property {{prompt: string, bids: Option[], calls: Option[]} | null} auction
 * @property {{aim: string, skip: Option} | null} play
 */

/**
 * @typedef {object} Tile
 * @property {string} letter
 * @property {string} suit
 * @property {boolean} red
 * @property {number} value
 * @property {boolean} trump
 * @property {string} spoken
 */

/**
 * @typedef {object} Option
 * @property {string} step
 * @property {string} label
 * @property {string} text What it would mean.
 * @property {string} confirm
 * @property {string} [spoken]
 * @property {boolean} [red]
 * @property {number} [column] Of a bid, so that each suit keeps its own.
 */

/** @typedef {{label: string, inUse: boolean, tiles: Tile[]}} Rack */
/** @typedef {Option & {uses: string[]}} Way With its tiles, as they are spoken. */

export {};
