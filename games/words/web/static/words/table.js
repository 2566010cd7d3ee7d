// Red Seven in the Mini App: bids by buttons, and words by a square and their letters.
/** @import { Game, Host, Table } from "../miniapp/types.js" */
/** @import { Board, Option, Rack, Way } from "./types.js" */
import { button, element, label } from "../miniapp/dom.js";
import { Squares } from "./squares.js";

const TYPING_MS = 300;

/** @param {HTMLElement} root @param {Host} host @returns {Game<Board>} */
export const mount = (root, host) => new Words(root, host);

class Words {
  /** @type {Table<Board> | null} */
  #table = null;
  /** The call or the word that waits to be confirmed. @type {Option | Way | null} */
  #chosen = null;
  /** @type {Way[]} */
  #ways = [];
  #objection = "";
  #start = "";
  /** @type {"across" | "down"} */
  #direction = "across";
  #timer = 0;
  #asked = 0;
  #host;
  #root;
  #squares;
  #top = element("div", { className: "words-top" });
  #racks = element("div", { className: "words-racks" });
  #note = element("p", { className: "words-note", role: "status" });
  #options = element("div", { className: "words-options" });
  #actions = element("div", { className: "words-actions" });
  #input = document.createElement("input");
  #turn = button("", () => this.#pick(this.#start));
  #typing = element("div", { className: "words-typing" });

  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.#host = host;
    this.#root = root;
    this.#squares = new Squares(host.text("board"), (square) => this.#pick(square));
    const erase = button("⌫", () => {
      if (this.#input.value) this.#write(this.#input.value.slice(0, -1));
      else this.back();
    });
    label(erase, host.text("erase"));
    label(this.#input, host.text("word"));
    this.#input.spellcheck = false;
    this.#input.enterKeyHint = "done";
    this.#input.setAttribute("autocapitalize", "characters");
    for (const aid of ["autocomplete", "autocorrect"]) this.#input.setAttribute(aid, "off");
    this.#input.oninput = () => this.#write(this.#input.value);
    this.#input.addEventListener("keydown", ({ key }) => key === "Enter" && this.#input.blur());
    this.#typing.append(this.#turn, this.#input, erase);
    root.classList.add("words-table");
    root.append(this.#top, this.#squares.frame, this.#racks, this.#typing);
    root.append(this.#options, this.#note, this.#actions);
  }

  /** @param {Table<Board>} table */
  async show(table) {
    const fresh = this.#table?.stepCount !== table.stepCount;
    this.#table = table;
    this.#input.maxLength = table.board.columns.length;
    if (fresh) {
      this.#start = "";
      this.#write("");
      this.#host.announce(table.board.news);
    }
    this.#draw();
  }

  back() {
    if (this.#chosen && !this.#ways.length) this.#choose(null);
    else if (this.#input.value) this.#write("");
    else if (this.#start) this.#pick("");
    else return false;
    return true;
  }

  unmount() {
    clearTimeout(this.#timer);
    this.#table = null;
  }

  /** A second tap on a square turns the word. @param {string} square */
  #pick(square) {
    if (!this.#table?.board.play) return;
    if (square && square === this.#start) {
      this.#direction = this.#direction === "across" ? "down" : "across";
    }
    this.#start = square;
    this.#host.haptic("select");
    this.#write(this.#input.value);
    // On a phone the keyboard would cover the tiles, which can be tapped instead.
    if (square && matchMedia("(pointer: fine)").matches) this.#input.focus();
  }

  /** Letters that lie on the board need no tap. @param {string} letter */
  #add(letter) {
    const path = this.#path();
    let word = this.#input.value;
    const passLaid = () => {
      for (let laid; (laid = this.#table?.board.tiles[path[word.length]]); ) word += laid;
    };
    passLaid();
    word += letter;
    passLaid();
    this.#host.haptic("select");
    this.#write(word.slice(0, this.#input.maxLength));
  }

  #path = () => this.#squares.from(this.#start, this.#direction);

  /** @param {string} word */
  #write(word) {
    if (this.#input.value !== word) this.#input.value = word;
    this.#ways = [];
    this.#objection = "";
    this.#asked += 1;
    clearTimeout(this.#timer);
    if (this.#start && word.trim().length > 1) this.#timer = setTimeout(this.#judge, TYPING_MS);
    this.#choose(null);
  }

  #judge = async () => {
    const asked = this.#asked;
    const said = await this.#host.choices([this.#start, this.#direction, this.#input.value.trim()]);
    if (asked !== this.#asked || !said) return;
    this.#ways = said.ways;
    this.#objection = said.objection ?? "";
    this.#choose(this.#ways[0] ?? null);
  };

  /** @param {Option | Way | null} option */
  #choose(option) {
    this.#chosen = option;
    this.#draw();
  }

  #draw() {
    if (!this.#table) return;
    const { board } = this.#table;
    const { auction, play } = board;
    const focused = this.#root.querySelector(":focus")?.getAttribute("data-key");
    const typed = this.#input.value.trim().normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
    this.#drawTop(board, this.#ways.length > 0);
    this.#squares.draw(board, this.#path(), typed, Boolean(play));
    this.#squares.frame.classList.toggle("words-unused", !play && !Object.keys(board.tiles).length);
    this.#root.classList.toggle("words-bidding", Boolean(auction));
    this.#racks.replaceChildren(...board.racks.flatMap((rack) => this.#rack(rack, board)));
    this.#typing.hidden = !this.#start;
    this.#turn.textContent = `${this.#start} ${this.#direction === "across" ? "→" : "↓"}`;
    label(this.#turn, `${this.#start}, ${this.#host.text(this.#direction)}`);
    const offered = auction ? auction.bids : this.#ways.length > 1 ? this.#ways : [];
    this.#options.replaceChildren(...offered.map((each) => this.#option(each)));
    const hint = this.#host.text(this.#start ? "type" : "square");
    const prompt = auction?.prompt ?? (play ? `${play.aim} ${hint}` : "");
    const note = this.#chosen?.text ?? (this.#objection || prompt);
    if (this.#note.textContent !== note) this.#note.textContent = note;
    this.#note.classList.toggle("words-brief", this.#ways.length > 0);
    this.#note.classList.toggle("words-bad", Boolean(this.#objection));
    this.#actions.replaceChildren(...this.#buttons(board));
    this.#host.drafting(Boolean(this.#start || this.#chosen));
    if (focused) {
      const again = this.#root.querySelector(`[data-key="${CSS.escape(focused)}"]`);
      /** @type {HTMLElement | null} */ (again ?? this.#actions.firstElementChild)?.focus();
    }
  }

  /** @param {Board} board @param {boolean} busy The news then gives its room to the turn. */
  #drawTop(board, busy) {
    const scores = board.scores.map(([name, points]) =>
      element("span", {}, element("bdi", {}, name), element("b", {}, String(points))),
    );
    this.#top.replaceChildren(
      element("p", { className: "words-scores" }, element("small", {}, board.stage), ...scores),
      element("p", {}, board.facts),
      element("p", { className: "words-news", hidden: busy }, board.news),
    );
  }

  /** @param {Rack} rack @param {Board} board */
  #rack(rack, board) {
    const uses = this.#chosen && "uses" in this.#chosen ? [...this.#chosen.uses] : [];
    const playable = rack.inUse && Boolean(board.play);
    const tiles = rack.tiles.map((tile, index) => {
      const marks = element("small", {}, element("i", {}, tile.suit), String(tile.value));
      const face = [element("b", {}, tile.letter), marks];
      const node = playable
        ? element("button", { onclick: () => this.#add(tile.letter) }, ...face)
        : element("span", { role: "img" }, ...face);
      const at = rack.inUse ? uses.indexOf(tile.spoken) : -1;
      if (at >= 0) uses.splice(at, 1);
      node.className = "words-tile";
      node.classList.toggle("words-red", tile.red);
      node.classList.toggle("words-trump", tile.trump);
      node.classList.toggle("words-used", at >= 0);
      node.dataset.key = `tile ${index}`;
      node.setAttribute("aria-label", tile.spoken);
      return node;
    });
    const group = element("div", { role: "group", ariaLabel: rack.label }, ...tiles);
    return board.racks.length > 1 ? [element("small", {}, rack.label), group] : [group];
  }

  /** @param {Option} option */
  #option(option) {
    const node = button(option.label, () => {
      this.#host.haptic("select");
      this.#choose(option);
    });
    node.dataset.key = option.step;
    node.ariaPressed = String(option.step === this.#chosen?.step);
    node.classList.toggle("words-red", Boolean(option.red));
    if (option.column) node.style.gridColumn = String(option.column);
    if (option.spoken) label(node, option.spoken);
    return node;
  }

  /** The confirming button never comes up where the tap that led to it fell. @param {Board} board */
  #buttons({ auction, play }) {
    const chosen = this.#chosen;
    if (!chosen) {
      const idle = auction?.calls ?? (play && !this.#start ? [play.skip] : []);
      return [...idle.map((each) => this.#option(each)), ...(idle.length ? [element("span")] : [])];
    }
    const confirm = button(chosen.confirm, () => this.#host.move([chosen.step]), true);
    confirm.dataset.key = "confirm";
    const back = button(this.#host.text("back"), () => this.back());
    back.dataset.key = "back";
    return [back, confirm];
  }
}
