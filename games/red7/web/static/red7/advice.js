// What the player is told: the prompt, the note on a place, and the confirming button's label.
/** @import { Host, Table } from "../miniapp/types.js" */
/** @import { Board, Scene } from "./types.js" */
/** @import { Draft } from "./draft.js" */
import { inWords, split } from "./cards.js";

export class Advice {
  #text;
  #table;
  #draft;
  #waiting;

  /** @param {Host["text"]} text @param {Table<Board>} table @param {Draft | null} draft */
  constructor(text, table, draft) {
    this.#text = text;
    this.#table = table;
    this.#draft = draft;
    this.#waiting = table.mover !== table.seat;
  }

  /** @param {Scene} scene @param {string} rule */
  lead({ layout }, rule) {
    const [seat, counting] = layout.leads[rule];
    if (seat === null) return this.#text("nobodyLeads");
    const cards = inWords(split(layout.palettes[seat]).filter((card) => counting.includes(card)));
    if (seat === this.#table.seat) return this.#text("youLead", { cards });
    // Isolated, and with no bracket that could pass for a card's.
    const name = `\u2068${this.#table.names[seat].replaceAll("[", "[\u2060")}\u2069`;
    return this.#text("leads", { name, cards });
  }

  /** @param {Scene} scene @param {string} rule */
  explained(scene, rule) {
    const said = { colour: this.#text(`colour-${rule}`), meaning: this.#text(`rule-${rule}`) };
    return `${this.#text("explained", said)} ${this.lead(scene, rule)}`;
  }

  /** @param {Scene} scene With the draft on it. @param {string | null} chosen */
  prompt(scene, chosen) {
    const [text, draft, { board, linedUp }] = [this.#text, this.#draft, this.#table];
    if (!draft) return this.#idle();
    if (chosen) {
      const open = draft.verbs.filter((verb) => verb !== "discard" || draft.outlook(`discard ${chosen}`));
      return text(`to-${(open.length ? open : draft.verbs).join("-")}`);
    }
    if (draft.givesUp) return board.giveUp?.question ?? "";
    const { phase, discards } = draft.position;
    if (this.#waiting && !draft.steps.length) return text(linedUp.length ? "plans" : "waiting");
    if (draft.open && ["play", "take", "shed"].includes(phase) && !draft.ending) return text(phase);
    if (draft.open && phase === "start") return this.#opening(draft);
    if (draft.open && draft.ending !== "stay" && Object.keys(discards).length) return text("behind");
    if (this.#waiting) return text("plan");
    if (draft.ending === "draw" || draft.ending === "gamble") return text(draft.ending);
    if (draft.ending !== "stay") return text("hopeless");

    const lead = this.lead(scene, scene.rule);
    if (draft.discarded) return discards[draft.discarded] ? `${lead} ${text("draws")}` : lead;
    return Object.keys(discards).length ? `${lead} ${text("mayDiscard")}` : lead;
  }

  /** Whether the turn as it stands goes out, although a card in hand would keep them in. */
  get needlesslyOut() {
    const draft = this.#draft;
    if (!draft || draft.givesUp || !["out", "lose"].includes(draft.ending ?? "")) return false;
    return split(this.#table.board.hand).some((card) => draft.best(card) === "safe");
  }

  #idle() {
    const { mover, playing, seat, board } = this.#table;
    if (mover === null) return this.#text("over");
    if (!board.scene.out[seat]) return this.#text("full");
    return this.#text(playing && board.scored ? "dealtIn" : "out");
  }

  /** @param {Draft} draft */
  #opening(draft) {
    const { hand, note } = this.#table.board;
    const outlooks = split(hand).map((card) => draft.best(card));
    const hope = outlooks.includes("gamble") ? "onlyGambles" : "hopeless";
    const prompt = this.#text(outlooks.includes("safe") ? "start" : hope);
    return note ? `${note} ${prompt}` : prompt;
  }

  /** What a step would lead to, in a few words. @param {Draft} draft @param {string} step */
  note(draft, step) {
    const outlook = draft.outlook(step);
    if (outlook !== "safe") return this.#text(`mark-${outlook ?? "barred"}`);
    const [verb, card] = split(step);
    if (verb === "discard") {
      return this.#text(draft.position.discards[card] ? "then-lead-and-draw" : "then-stay");
    }
    const to = draft.position.moves.get(step)?.to;
    return this.#text(!to ? "mark-safe" : to.ending === "stay" ? "then-stay" : `then-${to.phase}`);
  }

  /** @param {Scene} scene With the draft on it. */
  confirmation(scene) {
    const [text, draft] = [this.#text, this.#draft];
    const ending = draft?.ending;
    if (!draft || !ending) return { label: text(this.#waiting ? "lineUp" : "end"), tone: "" };
    const safe = ending === "stay" || ending === "draw";
    if (this.#waiting) {
      return { label: text(safe ? "lineUp" : "lineUpAnyway"), tone: safe ? "good" : "risky" };
    }
    if (draft.givesUp) return { label: this.#table.board.giveUp?.answer ?? "", tone: "bad" };
    const label = text(`${draft.position.phase === "draw" ? "draw" : "end"}-${ending}`);
    const [, , , worth] = scene.layout.leads[scene.rule];
    return {
      label: ending === "stay" && worth ? `${label} · ${worth}` : label,
      tone: safe ? "good" : ending === "gamble" ? "risky" : "bad",
    };
  }

  /** A turn in words. @param {string[]} steps */
  described(steps) {
    const moves = steps.map(split).filter(([, card]) => card);
    return moves.map(([verb, card]) => this.#text(`step-${verb}`, { n: `[${card}]` })).join(", ");
  }
}
