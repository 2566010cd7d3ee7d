// The latest moves in words, the sheet that holds them all, and the banner at the end of a round.
/** @import { Host, Table } from "../miniapp/types.js" */
/** @import { Beat, Board, Line } from "./types.js" */
/** @import { Cards } from "./cards.js" */
import { element, find, findAll, named } from "./cards.js";

export class News {
  #root;
  #cards;
  #text;
  #banner = element("div", "banner");
  sheet;

  /** @param {HTMLElement} root @param {Cards} cards @param {Host["text"]} text */
  constructor(root, cards, text) {
    this.#root = root;
    this.#cards = cards;
    this.#text = text;
    find(root, ".middle").append(this.#banner);
    this.sheet = /** @type {HTMLDialogElement} */ (find(root, ".turns"));
  }

  /** @param {Table<Board>} table @param {Beat | null} beat The past that is on show. */
  draw(table, beat) {
    const { log, scene } = table.board;
    const round = beat?.scene.round ?? scene.round;
    const told = beat ? log.filter((line) => line.at <= beat.at && line.round === round) : log;
    const won = told.filter((line) => line.won).at(-1);
    const turns = told.filter((line) => !line.won);
    const news = turns.filter((line) => line.news);
    // There is room for two. While a round's end is news, it is one of them.
    const room = beat || won ? 1 : 2;
    const kept = [beat ? null : won, ...(turns.at(-1)?.news ? news.slice(-room) : turns.slice(-1))];
    const lines = told
      .filter((line) => kept.includes(line))
      .map((line, _, all) => this.#line(table, line, all.length > 1));
    find(this.#root, ".news .lines").replaceChildren(...(lines.length ? lines : [this.#dealt()]));
    for (const each of findAll(this.#root, ".round")) each.textContent = this.#round(round);

    this.#banner.hidden = !(beat && won);
    this.#banner.replaceChildren(...(beat && won ? [this.#line(table, won)] : []));
    if (this.sheet.open) this.#fillSheet(table);
  }

  /** @param {Table<Board>} table */
  open(table) {
    this.#fillSheet(table);
    this.sheet.showModal();
    find(this.sheet, ".lines").lastElementChild?.scrollIntoView();
  }

  /** What is news since a step count, for a screen reader. @param {Table<Board>} table @param {number} since */
  spoken({ board, names }, since) {
    const news = board.log.filter((line) => line.news && line.at > since);
    return news.map((line) => `${names[line.seat]} ${this.#cards.spoken(line.words)}.`).join(" ");
  }

  /** @param {Table<Board>} table */
  #fillSheet(table) {
    const { log, scene } = table.board;
    const rounds = new Set([...log.map((line) => line.round), scene.round]);
    const parts = [...rounds].flatMap((round) => [
      element("h2", "", this.#round(round)),
      this.#dealt(),
      ...log.filter((line) => line.round === round).map((line) => this.#line(table, line)),
    ]);
    find(this.sheet, ".lines").replaceChildren(...parts);
  }

  /** @param {number} number */
  #round(number) {
    return this.#text("round", { number });
  }

  #dealt() {
    return element("span", "line quiet", this.#text("dealt"));
  }

  /** @param {Table<Board>} table @param {Line} line */
  #line(table, { seat, words, brief, won }, briefly = false) {
    const name = seat === table.seat ? this.#text("you") : table.names[seat];
    const parts = [named(name), won ? " · " : ": ", ...this.#cards.drawn(briefly ? brief : words)];
    if (!won) return element("span", "line", ...parts);
    return element("span", "line won", element("span", "crown"), " ", ...parts);
  }
}
