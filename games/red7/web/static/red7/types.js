// What bot/red7/app sends. Never loaded: types only. Cards are named as typed, between spaces.

/**
 * @typedef {object} Board
 * @property {Scene} scene
 * @property {string} hand
 * @property {boolean} scored
 * @property {number | null} target
 * @property {Line[]} log
 * @property {Beat[]} beats
 * @property {Tree | null} choices
 * @property {{question: string, answer: string} | null} giveUp
 * @property {string | null} note
 */

/**
 * @typedef {object} Scene The table at one moment.
 * @property {number} round
 * @property {Layout} layout
 * @property {string} rule
 * @property {string} canvas
 * @property {number | null} turn
 * @property {string[]} out For each seat, how it is out, if it is.
 * @property {number[]} scores
 * @property {number[]} held
 * @property {number} deck
 * @property {string} top
 */

/** @typedef {{palettes: string[], leads: Record<string, Lead>}} Layout */
/** @typedef {[seat: number | null, counting: string, points: number, worth: string, matchPoint: boolean]} Lead */
/** @typedef {{at: number, scene: Scene}} Beat `at` is a step count. */
/** @typedef {{round: number, at: number, seat: number, words: string, brief: string, news: boolean, won?: true}} Line */

/**
 * @typedef {object} Choices At one position of a turn.
 * @property {number} layout
 * @property {string} rule
 * @property {"start" | "play" | "take" | "shed" | "close" | "drawn" | "draw"} phase
 * @property {Record<string, [Outlook, number | null]>} moves By step: the node, if it was sent.
 * @property {Record<string, boolean>} discards By card: whether it draws.
 * @property {Ending | null} ending What comes of confirming here.
 */

/** @typedef {{nodes: Choices[], layouts: Layout[]}} Tree The first node is the root. */
/** @typedef {"safe" | "gamble" | "out"} Outlook */
/** @typedef {"stay" | "draw" | "gamble" | "out" | "lose"} Ending */

export {};
