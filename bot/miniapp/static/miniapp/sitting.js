// What is on show, and how one match leads to the next. Only the player changes the match.
/** @import { Answer, Host, State, Table } from "./types.js" */
import { drawBar, matchName, whoseTurn } from "./bar.js";
import { haptic, showBack } from "./bridge.js";
import { Connection } from "./connection.js";
import { shut } from "./cover.js";
import { part, pause } from "./dom.js";
import { drawList } from "./list.js";
import { announce, clearNotices, toast, trouble } from "./notices.js";
import { drawOnward, Line } from "./onward.js";
import { drawResult, updateResult } from "./result.js";
import { Stage } from "./stage.js";
import { Talk } from "./talk.js";
import { fill, others, short, text, wording } from "./wording.js";

// Long enough to see the move land, and for the second of two taps to fall on the same match.
const LINGER_MS = 700;

export class Sitting {
  connection = new Connection({
    state: (state, verb) => this.#take(state, verb),
    trouble: (answer) => this.#troubled(answer),
    shutOut: (words) => this.#shutOut(words),
    catchUp: () => this.catchUp(),
  });
  #talk = new Talk(
    (said) => this.connection.ask("say", said),
    () => this.#drawWays(),
  );
  #line = new Line();
  /** It stays mounted behind the list, with its draft. @type {Table | null} */
  #table = null;
  /** @type {Stage | null} */
  #stage = null;
  /** @type {"nothing" | "table" | "list"} */
  #view = "nothing";
  /** The match that a move has just led away from. @type {Table | null} */
  #left = null;
  /** The table of a move that got no answer. @type {Table | null} */
  #unanswered = null;
  /** @type {"due" | "shown" | "aside"} */
  #result = "due";
  #played = Promise.resolve();
  #drafting = false;
  #acting = false;
  #going = false;
  #pressed = false;
  #first;

  /** @param {number | undefined} first The match that the chat's button names. */
  constructor(first) {
    this.#first = first;
    part("to-list").onclick = () => this.#go("list");
    part("to-table").onclick = () => this.back();
    part("way-on").onclick = () => this.#goOn();
    part("way-back").onclick = () => {
      if (this.#result === "aside") this.#showResult();
      else this.#go("open", this.#left?.match);
    };
    for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(name, () => (this.#pressed = name === "pointerdown"), true);
    }
  }

  get match() {
    return this.#view === "table" ? this.#table?.match : undefined;
  }

  /** Asks for what is on show, as it now stands. */
  async catchUp() {
    if (this.#going) return;
    // Of the requests that give a state, only `wait` leaves an absent player absent.
    const { present } = this.connection;
    const opening = this.#view === "nothing";
    const verb = opening ? "open" : !present ? "wait" : this.#view === "list" ? "list" : "open";
    const body = () => (opening ? { match: this.#first, turn: true } : { match: this.match });
    const { status, refused = "" } = await this.connection.ask(verb, body);
    if (status !== 409) return;
    toast(refused, "bad");
    this.#first = undefined;
    this.#go("open");
  }

  /** Telegram's back button, and Escape. */
  back() {
    if (this.#talk.isOpen) this.#talk.close();
    else if (this.#view === "list") this.#table && this.#go("open", this.#table.match);
    else if (this.#result === "shown") this.#putResultAside();
    else this.#stage?.back();
  }

  /** @param {"open" | "list"} verb @param {number} [match] */
  async #go(verb, match) {
    if (this.#going) return false;
    const from = this.#table;
    this.#going = true;
    part("room").setAttribute("aria-busy", "true");
    const { status, refused = "" } = await this.connection.ask(verb, { match });
    this.#going = false;
    part("room").removeAttribute("aria-busy");
    if (status === 409) toast(refused, "bad");
    if (status !== 200) return false;
    if (from && from.match !== this.#table?.match) {
      this.connection.aside("seen", { match: from.match, stepCount: from.stepCount });
    }
    if (this.#result !== "shown") part("title").focus();
    return true;
  }

  async #goOn() {
    const [table, next] = [this.#table, this.#line.next];
    if (!table || !next) return this.#go("list");
    const gone = await this.#go("open", next.match);
    if (gone && table.mover === table.seat) this.#line.skip(table.match);
    this.#drawWays();
    return gone;
  }

  /** @param {State} state @param {string} verb */
  #take(state, verb) {
    const calm = !this.#line.next?.live;
    this.#line.update(state.waiting);
    // The chat is silent meanwhile, and that clock is short.
    if (calm && this.#line.next?.live && verb === "wait") {
      haptic("warning");
      announce(text("live", { n: this.#line.length }));
    }
    if (state.table) this.#showTable(state.table);
    else if (state.matches) this.#showList(state);
    else if (verb === "open" || this.connection.present) this.connection.ask("list");
  }

  /** @param {State} state */
  #showList(state) {
    if (this.#view !== "list") clearNotices();
    this.#setView("list");
    drawList(state, (match) => this.#go("open", match));
    drawBar(null, this.#table !== null);
    this.#drawWays();
  }

  /** @param {Table} table */
  #showTable(table) {
    const before = this.#table?.match === table.match ? this.#table : null;
    const own = table.mover === table.seat;
    this.#table = table;
    if (!before || this.#stage?.language !== wording.language) this.#mount(table);
    if (!before) announce(matchName(table));
    if (before?.mover !== table.mover) {
      announce(whoseTurn(table));
      if (own && before) haptic("success");
      if (own && table.lastChance) toast(text("lastChance"), "bad");
    }
    if (!own && table.mover !== null && table.clock?.dueIn === 0 && before?.clock?.dueIn !== 0) {
      toast(text("claim", { name: short(table.names[table.mover]) }), "bad");
    }
    this.#setView("table");
    drawBar(table, false);
    if (table.result && this.#result === "shown") updateResult(table.result);
    this.#talk.show(table);
    this.#drawWays();

    const lost = this.#unanswered;
    if (lost?.match === table.match && lost.stepCount === table.stepCount)
      toast(text("unsent"), "bad");
    this.#unanswered = null;

    // A fault in a game's drawing must not also keep the player from the result and the next turn.
    this.#played = (this.#stage?.show(table) ?? Promise.resolve()).catch(reportError);
    this.#played.then(() => {
      if (this.#table === table && this.#view === "table" && this.#result === "due")
        this.#showResult();
    });
  }

  /** @param {Table} table */
  #mount(table) {
    if (this.#stage) clearNotices();
    this.#stage?.remove();
    this.#left = null;
    this.#drafting = false;
    this.#setResult("due");
    this.#stage = new Stage(table, this.#host(table));
  }

  /** @param {Table} table @returns {Host} */
  #host({ match, game }) {
    const current = () => this.#table?.match === match;
    return {
      move: (steps) => this.#act("move", match, steps),
      lineUp: (steps) => this.#act("line-up", match, steps),
      withdraw: (steps) => this.#act("withdraw", match, steps),
      choices: async (steps) => {
        const body = { match, stepCount: this.#table?.stepCount, steps };
        const { status, refused = "", choices } = await this.connection.aside("choices", body);
        if (status === 409 && current()) toast(refused, "bad");
        return choices ?? null;
      },
      text: (key, values) => fill(wording.games[game][key] ?? key, values),
      announce,
      haptic,
      drafting: (undoable) => {
        if (!current()) return;
        this.#drafting = undoable;
        this.#drawWays();
      },
    };
  }

  /** @param {string} verb @param {number} match @param {string[]} steps */
  async #act(verb, match, steps) {
    const table = this.#table;
    if (table?.match !== match || this.#acting || this.#going) return false;
    this.#acting = true;
    const { stepCount, round } = table;
    const { status, refused } = await this.connection.ask(verb, { match, stepCount, round, steps });
    this.#acting = false;
    if (status === 200) {
      if (verb === "move") this.#moveOn(table);
      return true;
    }
    haptic("warning");
    if (status === 0 && verb === "move") {
      this.#unanswered = table;
      trouble(text("kept"));
    } else if (refused && this.#table) {
      trouble("");
      toast(refused, "bad");
    }
    return false;
  }

  /** After a move, as the chat does. @param {Table} before */
  async #moveOn(before) {
    await Promise.all([this.#played, pause(LINGER_MS)]);
    while (this.#pressed) await pause(LINGER_MS / 2);
    const table = this.#table;
    if (table?.match !== before.match || this.#view !== "table" || !this.#line.next) return;
    const staying =
      table.holds || table.result || table.round !== before.round || table.mover === table.seat;
    if (staying || this.#drafting || this.#talk.isOpen || !this.connection.present) return;
    if (!(await this.#goOn())) return;
    this.#left = table;
    this.#drawWays();
    announce(text("played", { names: others(table) }));
  }

  #showResult() {
    if (!this.#table?.result) return;
    this.#setResult("shown");
    drawResult(this.#table, this.#table.result, () => this.#putResultAside());
    this.#drawWays();
  }

  #putResultAside() {
    this.#setResult("aside");
    this.#drawWays();
    part("way-back").focus();
  }

  /** @param {"due" | "shown" | "aside"} result */
  #setResult(result) {
    this.#result = result;
    part("result").hidden = result !== "shown";
    part("stage").inert = result === "shown";
  }

  /** @param {"table" | "list"} view */
  #setView(view) {
    this.#view = view;
    if (view === "list") this.#setResult("due");
    part("cover").hidden = true;
    part("stage").hidden = view !== "table";
    part("list").hidden = view !== "list";
  }

  #drawWays() {
    const table = this.#view === "table" ? this.#table : null;
    drawOnward(table, this.#line, this.#left, this.#result === "aside");
    showBack(table ? this.#drafting || this.#talk.isOpen : this.#table !== null);
  }

  /** @param {Answer | null} answer */
  #troubled(answer) {
    const kept = this.#drafting || this.#unanswered;
    trouble(answer ? (answer.refused ?? text(kept ? "kept" : "offline")) : "");
    if (answer?.status === 409) this.#go("list"); // the seat on show is theirs no longer
  }

  /** @param {string} words */
  #shutOut(words) {
    this.#stage?.remove();
    this.#stage = this.#table = null;
    this.#view = "nothing";
    this.#talk.close();
    shut(words, true);
  }
}
