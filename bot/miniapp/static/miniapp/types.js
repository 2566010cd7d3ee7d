// What the server sends, and what passes between the shell and a game. Never loaded: types only.

/**
 * @template [Board=any]
 * @typedef {object} Table One match as its player sees it.
 * @property {number} match
 * @property {string} game
 * @property {string} venue
 * @property {number} stepCount
 * @property {number} round
 * @property {number} seat
 * @property {string[]} names
 * @property {number | null} mover
 * @property {boolean} playing
 * @property {boolean} holds Whether a move here does not lead on to the next match.
 * @property {string[][]} linedUp
 * @property {boolean} mayLineUp
 * @property {boolean} lastChance
 * @property {Clock | null} clock
 * @property {Result | null} result
 * @property {{remarks: Remark[]} | null} talk
 * @property {Board} board The game's own.
 */

/**
 * @typedef {object} Host What the shell does for a game.
 * @property {Act} move
 * @property {Act} lineUp
 * @property {Act} withdraw
 * @property {(steps: string[]) => Promise<any>} choices The server's, or null.
 * @property {(key: string, values?: Values) => string} text
 * @property {(words: string) => void} announce
 * @property {(kind: Haptic) => void} haptic
 * @property {(undoable: boolean) => void} drafting
 */

/**
 * @template [Board=any]
 * @typedef {object} Game What a game's `mount(root, host)` gives.
 * @property {(table: Table<Board>) => Promise<void>} show Resolves when playback is over.
 * @property {() => boolean} back Undoes one step, if there is one.
 * @property {() => void} unmount
 */

/** @typedef {(steps: string[]) => Promise<boolean>} Act If not done, the player is told why. */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {"select" | "success" | "warning"} Haptic */
/** @typedef {{paused: boolean, away: boolean, dueIn: number | null}} Clock */
/** @typedef {{id: number, seat: number, words: string}} Remark */
/** @typedef {{seat: number, place: number | null, score: number, departure: string}} Place */
/** @typedef {{places: Place[], notes: string}} Result */
/** @typedef {{match: number, live: boolean}} Waiting */

/**
 * @typedef {object} Listed
 * @property {number} match
 * @property {string} title
 * @property {string} venue
 * @property {number} seat
 * @property {string[]} names
 * @property {number[]} scores
 * @property {number | null} mover
 * @property {Clock | null} clock
 * @property {(number | null)[]} places
 */

/**
 * @typedef {object} League
 * @property {string} name
 * @property {number} season
 * @property {"cup" | "ladder" | "table"} kind
 * @property {string | null} stage
 * @property {number | null} division
 * @property {string} page
 * @property {Standing[]} rows
 */

/**
 * @typedef {object} Standing
 * @property {number | null} place
 * @property {string} name
 * @property {boolean} own
 * @property {number} played
 * @property {string} figure
 * @property {string | null} zone
 */

/**
 * @typedef {object} State
 * @property {string} language
 * @property {string} ticket
 * @property {Waiting[]} waiting
 * @property {Table | null} table
 * @property {Listed[]} [matches]
 * @property {League[]} [leagues]
 */

/**
 * @typedef {object} Answer
 * @property {number} status 0 if none came.
 * @property {State} [state]
 * @property {string} [refused]
 * @property {string} [code]
 * @property {unknown} [choices]
 */

export {};
