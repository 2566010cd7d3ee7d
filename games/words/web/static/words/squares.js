// The board in the Mini App: one stop for the Tab key, and arrows within it.
/** @import { Board } from "./types.js" */
import { element } from "../miniapp/dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Squares {
  #grid = element("div", { className: "words-grid", role: "group" });
  frame = element("div", { className: "words-frame" }, this.#grid);
  /** @type {Map<string, HTMLButtonElement>} */
  #cells = new Map();
  /** @type {string[]} */
  #columns = [];
  #pick;

  /** @param {string} name @param {(square: string) => void} pick */
  constructor(name, pick) {
    this.#grid.ariaLabel = name;
    this.#pick = pick;
  }

  /** The squares from that one to the edge. @param {string} start @param {string} direction */
  from(start, direction) {
    const [right, down] = direction === "across" ? [1, 0] : [0, 1];
    const squares = this.#columns.map((_, n) => this.#beside(start, n * right, n * down));
    return start ? squares.filter((square) => this.#cells.has(square)) : [];
  }

  /** @param {string} square @param {number} right @param {number} down */
  #beside(square, right, down) {
    const column = this.#columns[this.#columns.indexOf(square[0]) + right];
    return `${column}${Number(square.slice(1)) + down}`;
  }

  /** @param {Board} board @param {string[]} path @param {string} typed @param {boolean} playable */
  draw(board, path, typed, playable) {
    if (!this.#cells.size) this.#build(board.columns);
    for (const [square, cell] of this.#cells) {
      const [laid, at] = [board.tiles[square], path.indexOf(square)];
      const shown = String(laid ?? typed[at] ?? board.bonuses[square] ?? "");
      const kinds = {
        "words-laid": Boolean(laid),
        "words-latest": board.latest.includes(square),
        "words-trying": !laid && Boolean(typed[at]),
        "words-centre": square === board.centre,
        "words-path": at >= 0,
        "words-start": at === 0,
      };
      for (const [name, holds] of Object.entries(kinds)) cell.classList.toggle(name, holds);
      cell.textContent = shown;
      cell.ariaLabel = `${square} ${shown}`.trim();
      cell.ariaDisabled = String(!playable);
      cell.tabIndex = square === (path[0] ?? board.centre) ? 0 : -1;
    }
  }

  /** @param {string[]} columns */
  #build(columns) {
    this.#columns = columns;
    this.#grid.style.setProperty("--size", String(columns.length));
    for (let row = 1; row <= columns.length; row++) {
      for (const square of columns.map((column) => column + row)) {
        const cell = element("button", { onclick: () => this.#pick(square) });
        cell.dataset.square = square;
        cell.onkeydown = (event) => {
          if (!ARROWS[event.key]) return;
          event.preventDefault();
          this.#cells.get(this.#beside(square, ...ARROWS[event.key]))?.focus();
        };
        this.#cells.set(square, cell);
      }
    }
    this.#grid.append(...this.#cells.values());
  }
}
