// What can be touched: the cards that may move, the places for them, and the buttons.
/** @import { Host, Table } from "../miniapp/types.js" */
/** @import { Board, Scene } from "./types.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Cards } from "./cards.js" */
/** @import { Draft } from "./draft.js" */
import { element, find, findAll, split } from "./cards.js";

/**
 * @typedef {object} Moment
 * @property {Table<Board>} table
 * @property {Scene} scene With the draft on it.
 * @property {Draft | null} draft
 * @property {Advice} advice
 * @property {string | null} chosen The card that has been picked up.
 */

/** @type {Record<string, string>} */
const PLACES = { play: ".player.own", discard: ".canvas", canvas: ".canvas", deck: ".pile" };
// Longer than the gap between two taps that were meant as one.
const SETTLE_MS = 600;

/** @param {HTMLElement} node @param {Record<string, string | boolean | null>} attributes */
function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
}

export class Controls {
  #root;
  #cards;
  #text;

  /** @param {HTMLElement} root @param {Cards} cards @param {Host["text"]} text */
  constructor(root, cards, text) {
    this.#root = root;
    this.#cards = cards;
    this.#text = text;
    for (const chip of findAll(root, "[data-rule]")) {
      chip.append(element("button", "peek", element("span", "unseen", chip.title)));
    }
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { table, draft } = moment;
    const hand = split(table.board.hand).filter((card) => !draft?.moved.includes(card));
    this.#cards.lay(find(this.#root, ".hand"), hand);
    this.#markCards(moment);
    this.#offerPlaces(moment);
    this.#drawButtons(moment);
    this.#drawPlans(moment);
  }

  /** For a moment the confirming button takes no tap: it has just come to mean something else. */
  settle() {
    find(this.#root, ".confirm").animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
  }

  /** What the keyboard goes through, from left to right. */
  get stops() {
    const places = findAll(this.#root, ".place-for");
    return places.length ? places : findAll(this.#root, ".card[role=button], .confirm[data-tone]");
  }

  /** Moves the focus to what is most likely wanted next. */
  lead() {
    const wanted = ["[data-tone=good]", "[data-mark=safe]", "[data-mark]", "*"];
    const stops = this.stops;
    const found = wanted.flatMap((kind) => stops.filter((stop) => stop.matches(kind)));
    found[0]?.focus({ preventScroll: true });
  }

  /** @param {Moment} moment */
  #markCards({ table, draft, chosen }) {
    const verbs = draft?.verbs ?? [];
    const fromHand = verbs.includes("play") || verbs.includes("discard");
    // Someone who waits has just led, and nearly every card would have a tick.
    const advising = table.mover === table.seat || Boolean(draft?.steps.length);
    for (const card of findAll(this.#root, ":is(.hand, .palette, .top) .card")) {
      const name = card.dataset.card ?? "";
      const held = Boolean(card.closest(".hand"));
      const best = held === fromHand ? (draft?.best(name) ?? null) : null;
      const movable = held ? fromHand : best !== null;
      const mark = movable && advising && best !== "out" ? best : null;
      const label = this.#cards.spoken(`[${name}]`);
      set(card, {
        role: movable ? "button" : "img",
        tabindex: movable ? "0" : null,
        "aria-pressed": movable ? name === chosen : null,
        "aria-label": mark ? `${label}, ${this.#text(`mark-${mark}`)}` : label,
        "data-mark": mark,
      });
      card.classList.toggle("idle", held && movable && advising && !mark);
      card.classList.toggle("drafted", draft?.moved.includes(name) ?? false);
    }
  }

  /** @param {Moment} moment */
  #offerPlaces({ draft, advice, chosen }) {
    const steps = draft && chosen ? draft.verbs.map((verb) => `${verb} ${chosen}`) : [];
    const there = findAll(this.#root, ".place-for");
    for (const old of there) if (!steps.includes(old.dataset.step ?? "")) old.remove();
    if (!draft) return;
    for (const step of steps) {
      const [verb] = split(step);
      const outlook = draft.outlook(step);
      const place = there.find((old) => old.dataset.step === step) ?? element("button", "place-for");
      const note = element("small", "", advice.note(draft, step));
      place.replaceChildren(element("span", "", element("b", "", this.#text(`verb-${verb}`)), " ", note));
      set(place, { "data-step": step, "data-mark": outlook });
      if (!place.isConnected) find(this.#root, PLACES[verb]).append(place);
    }
  }

  /** @param {Moment} moment */
  #drawButtons({ table, draft, scene, advice, chosen }) {
    const begun = Boolean(draft?.steps.length);
    const { label, tone } = advice.confirmation(scene);
    const [undo, confirm] = [find(this.#root, ".undo"), find(this.#root, ".confirm")];
    undo.hidden = confirm.hidden = !draft || (!begun && this.#plans(table).length > 0);
    set(undo, { "aria-disabled": !begun && !chosen });
    set(confirm, { "aria-disabled": !tone || Boolean(chosen), "data-tone": (!chosen && tone) || null });
    confirm.textContent = label;
    find(this.#root, ".give-up").hidden = begun || !table.board.giveUp;
  }

  /** @param {Table<Board>} table */
  #plans({ linedUp, mover, seat, board }) {
    return mover === seat || !board.choices ? [] : linedUp;
  }

  /** @param {Moment} moment */
  #drawPlans({ table, draft, advice }) {
    const row = find(this.#root, ".plans");
    const plans = draft?.steps.length ? [] : this.#plans(table);
    row.hidden = !plans.length;
    if (row.dataset.plans === JSON.stringify(plans)) return;
    row.dataset.plans = JSON.stringify(plans);
    const buttons = plans.map((steps, place) => {
      const moves = steps.map(split).filter(([, card]) => card);
      const brief = moves.map(([verb, card]) => `${verb === "play" ? "" : "›"}[${card}]`).join("");
      const words = plans.length > 1 ? brief : advice.described(steps);
      const button = element("button", "app-button", element("span", "", ...this.#cards.drawn(words)));
      const label = this.#cards.spoken(this.#text("withdraw", { n: advice.described(steps) }));
      set(button, { "aria-label": label, title: label, "data-plan": String(place) });
      return button;
    });
    row.replaceChildren(...buttons);
  }
}
