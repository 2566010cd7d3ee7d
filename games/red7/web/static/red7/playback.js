// Shows, one after another, the scenes that a player has missed. Each is shown only once.
/** @import { Table } from "../miniapp/types.js" */
/** @import { Beat, Board } from "./types.js" */
import { calm } from "./travel.js";

const [FIRST_MS, TURN_MS, ROUND_MS, LAST_MS] = [450, 950, 2200, 450];
const MOST_BEATS = 8;
const [STORED_AS, MOST_REMEMBERED] = ["red7-seen", 50];

/** The step count to which each seat has been shown. @type {Map<string, number>} */
let seen = new Map();
try {
  seen = new Map(JSON.parse(localStorage.getItem(STORED_AS) ?? "[]"));
} catch {
  // A frame may be denied storage. Then it is remembered only while the app is open.
}

/** Gives the step count that was remembered before. @param {Table<Board>} table */
function remember({ match, seat, stepCount }) {
  const key = `${match}/${seat}`;
  const before = seen.get(key) ?? -1;
  seen.delete(key);
  seen.set(key, stepCount);
  try {
    localStorage.setItem(STORED_AS, JSON.stringify([...seen].slice(-MOST_REMEMBERED)));
  } catch {
    // As above.
  }
  return before > stepCount ? -1 : before; // the server has gone back to a backup
}

export class Playback {
  /** The past that is on show, if any is. @type {Beat | null} */
  beat = null;
  /** Resolves when the present has been on show for long enough to follow its last move. */
  over = Promise.resolve();
  /** The first is on show, and the last is the present. @type {Beat[]} */
  #queue = [];
  #timer = 0;
  #end = () => {};
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * Takes a table that has changed. The caller then draws.
   * @param {Table<Board>} table @param {{first: boolean, wanted: boolean}} how
   */
  add(table, { first, wanted }) {
    const { beats, scene } = table.board;
    const since = remember(table);
    if (!wanted || calm.matches || document.hidden || since === table.stepCount) return this.stop();
    const known = beats.filter((beat) => beat.at <= since);
    const missed = [...(first ? known.slice(-1) : []), ...beats.slice(known.length)];
    const idle = !this.beat;
    if (idle) this.stop();
    const queue = [...this.#queue, ...missed, { at: table.stepCount, scene }];
    this.#queue = [queue[0], ...queue.slice(1).slice(-MOST_BEATS)];
    if (!idle) return;
    this.over = new Promise((resolve) => (this.#end = resolve));
    this.#hold(FIRST_MS);
  }

  /** Gives whether the past was on show. */
  stop() {
    const was = this.beat !== null;
    clearTimeout(this.#timer);
    this.#queue = [];
    this.beat = null;
    this.#end();
    return was;
  }

  /** @param {number} usual */
  #hold(usual) {
    const [beat, next] = this.#queue;
    this.beat = next ? beat : null;
    const ms = beat.scene.turn === null ? ROUND_MS : next ? usual : LAST_MS;
    this.#timer = setTimeout(() => {
      this.#queue.shift();
      if (!this.#queue.length) return this.stop();
      this.#hold(TURN_MS);
      this.#redraw();
    }, ms);
  }
}
