// Cards, and sentences with cards in them.
/** @import { Host } from "../miniapp/types.js" */

// As in "played [R7]".
const IN_WORDS = /\[([A-Z]\d)\]/g;

/** @param {string} cards */
export const split = (cards) => cards.split(" ").filter(Boolean);

/** @param {string[]} names */
export const inWords = (names) => names.map((name) => `[${name}]`).join(" ");

/** @param {ParentNode} within @param {string} selector */
export const find = (within, selector) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {ParentNode} within @param {string} selector */
export const findAll = (within, selector) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A name that can be cut short without losing the number of a namesake. @param {string} name */
export function named(name) {
  const [given, number = ""] = name.split(/(?= \(\d+\)$)/);
  return element("bdi", "", element("span", "", given), number);
}

/** Only for the server's own markup, which holds nobody's words. @param {string} markup */
export const parsed = (markup) => document.createRange().createContextualFragment(markup);

export class Cards {
  #text;

  /** @param {Host["text"]} text */
  constructor(text) {
    this.#text = text;
  }

  /** @param {string} name */
  make([suit, number]) {
    const colour = this.#text(`colour-${suit}`);
    return find(parsed(this.#text("card", { suit, number, colour })), ".card");
  }

  /**
   * A card that is there already stays the same element, and so keeps the focus.
   * @param {HTMLElement} pile @param {string[]} names
   */
  lay(pile, names) {
    const there = findAll(pile, ".card");
    if (there.map((card) => card.dataset.card).join() === names.join()) return;
    const cards = names.map((name) => there.find((card) => card.dataset.card === name));
    pile.replaceChildren(...cards.map((card, place) => card ?? this.make(names[place])));
  }

  /** @param {string} words */
  drawn(words) {
    return words.split(IN_WORDS).map((part, place) => (place % 2 ? this.make(part) : part));
  }

  /** @param {string} words */
  spoken(words) {
    return words.replace(IN_WORDS, (_, name) => `${this.#text(`colour-${name[0]}`)} ${name[1]}`);
  }
}
