// The footer: the line of turns that wait, and the way back to the one just played.
/** @import { Table, Waiting } from "./types.js" */
import { label, part, write } from "./dom.js";
import { others, text } from "./wording.js";

export class Line {
  /** The most urgent first. @type {Waiting[]} */
  #waiting = [];
  /** @type {number[]} */
  #skipped = [];

  /** @param {Waiting[]} waiting */
  update(waiting) {
    this.#waiting = waiting;
    this.#skipped = this.#skipped.filter((match) => waiting.some((each) => each.match === match));
  }

  /** @param {number} match */
  skip(match) {
    this.#skipped = [...this.#skipped.filter((each) => each !== match), match];
  }

  get length() {
    return this.#waiting.length;
  }

  /** A live turn, then one not yet skipped, then the one skipped longest ago. */
  get next() {
    /** @param {Waiting} turn */
    const skipped = (turn) => this.#skipped.indexOf(turn.match);
    const order = [...this.#waiting].sort((a, b) => +b.live - +a.live || skipped(a) - skipped(b));
    return order.at(0);
  }
}

/**
 * @param {Table | null} table
 * @param {Line} line
 * @param {Table | null} left The match that a move has just led away from.
 * @param {boolean} resultAside Whether the result has been put aside, to look at the table.
 */
export function drawOnward(table, line, left, resultAside) {
  const [back, on] = [part("way-back"), part("way-on")];
  const { next } = line;
  back.hidden = !left && !resultAside;
  on.hidden = !next && !table?.result;
  part("onward").hidden = !table || (back.hidden && on.hidden);
  if (!table) return;

  // The confirmation is the way back, so that it covers nothing of the next table.
  const played = left && !resultAside ? text("played", { names: others(left) }) : "";
  write(back, played ? `${played} ✓` : text("result"));
  label(
    back,
    played ? `${played}. ${text("backTo", { match: `#${left?.match}` })}` : text("result"),
  );
  back.classList.toggle("app-good", Boolean(played));
  const own = table.mover === table.seat;
  const key = !next ? "matches" : next.live ? "live" : own ? "skip" : "next";
  write(on, text(key, { n: line.length }));
  on.classList.toggle("app-main", key !== "skip" && !own);
  on.classList.toggle("app-bad", key === "live" && own);
}
