// A turn being composed: a walk through the choices that the server sent. No rule is known here.
/** @import { Choices, Layout, Outlook, Scene, Tree } from "./types.js" */
import { split } from "./cards.js";

/**
 * @typedef {Omit<Choices, "layout" | "moves"> & Links} Position
 * @typedef {{layout: Layout, moves: Map<string, Move>, asking?: Promise<void>}} Links
 * @typedef {{outlook: Outlook, to: Position | null}} Move
 */

/** @param {Tree} tree */
function linked({ nodes, layouts }) {
  /** @type {Position[]} */
  const positions = nodes.map((node) => ({
    ...node,
    layout: layouts[node.layout],
    moves: new Map(),
  }));
  nodes.forEach((node, place) => {
    for (const [step, [outlook, to]] of Object.entries(node.moves)) {
      positions[place].moves.set(step, { outlook, to: to === null ? null : positions[to] });
    }
  });
  return positions[0];
}

export class Draft {
  /** @type {string[]} */
  steps = [];
  #trail;
  #ask;

  /** @param {Tree} tree @param {(steps: string[]) => Promise<Tree | null>} ask */
  constructor(tree, ask) {
    this.#trail = [linked(tree)];
    this.#ask = ask;
  }

  /** A discard and a pass have no position of their own. */
  get position() {
    return this.#trail[this.#trail.length - 1];
  }

  get givesUp() {
    return this.steps.at(-1) === "pass";
  }

  get discarded() {
    return this.#lastCard("discard");
  }

  /** Whether a card may still be moved. */
  get open() {
    return !this.givesUp && !this.discarded && this.position.phase !== "draw";
  }

  /** What comes of confirming now, if that can be done. */
  get ending() {
    return this.givesUp ? "out" : this.discarded ? "stay" : this.position.ending;
  }

  /** The steps to send. */
  get turn() {
    return this.open ? [...this.steps, "end"] : this.steps;
  }

  /** The cards that the steps have moved. */
  get moved() {
    return this.steps.flatMap((step) => split(step).slice(1));
  }

  /** The best that can come of a step, or null if it is not allowed. @param {string} step */
  outlook(step) {
    const [verb, card] = split(step);
    if (!this.open) return null;
    if (verb === "discard") return card in this.position.discards ? "safe" : null;
    return this.position.moves.get(step)?.outlook ?? null;
  }

  /** What can be tried with a card here, allowed or not. */
  get verbs() {
    if (!this.open) return [];
    const toDeck = [...this.position.moves.keys()].some((step) => step.startsWith("deck"));
    const closing = ["discard"];
    return {
      start: ["play", "discard"],
      play: ["play"],
      take: ["take"],
      shed: toDeck ? ["canvas", "deck"] : ["canvas"],
      close: closing,
      drawn: closing,
      draw: [],
    }[this.position.phase];
  }

  /** The best that can come of moving a card, or null if it cannot be moved. @param {string} card */
  best(card) {
    const outlooks = this.verbs.map((verb) => this.outlook(`${verb} ${card}`));
    /** @type {Outlook[]} */
    const order = ["safe", "gamble", "out"];
    return order.find((each) => outlooks.includes(each)) ?? null;
  }

  /** False if the step is not allowed, or its position has not arrived. @param {string} step */
  take(step) {
    const to = this.position.moves.get(step)?.to;
    const closes = step === "pass" || (step.startsWith("discard") && this.outlook(step));
    if (!this.open || !(to || closes)) return false;
    this.steps = [...this.steps, step];
    if (to) this.#trail.push(to);
    this.fetchAhead();
    return true;
  }

  undo() {
    if (!this.steps.length) return false;
    this.steps = this.steps.slice(0, -1);
    this.#trail.length = this.steps.length + 1;
    return true;
  }

  /**
   * Sees to it that every position one step on is here, or one step on from a step not yet taken.
   * @param {string} [step]
   */
  async fetchAhead(step) {
    const from = step ? this.position.moves.get(step)?.to : this.position;
    if (!this.open || !from || [...from.moves.values()].every((move) => move.to)) return;
    from.asking ??= this.#ask(step ? [...this.steps, step] : this.steps).then((tree) => {
      from.asking = undefined;
      if (tree) from.moves = linked(tree).moves;
    });
    await from.asking;
  }

  /** The table with the steps laid on it. @param {Scene} scene @param {number} seat @returns {Scene} */
  laidOn(scene, seat) {
    if (!this.moved.length) return scene;
    const { layout, rule } = this.position;
    /** @param {RegExp} verbs */
    const count = (verbs) => this.steps.filter((step) => verbs.test(step)).length;
    const palettes = layout.palettes.map((cards, each) =>
      scene.out[each] ? scene.layout.palettes[each] : cards,
    );
    return {
      ...scene,
      layout: { ...layout, palettes },
      rule: this.discarded?.[0] ?? rule,
      canvas: this.#lastCard("discard", "canvas") ?? scene.canvas,
      held: scene.held.map((size, each) => (each === seat ? size - count(/^(play|discard)/) : size)),
      deck: scene.deck + count(/^(take|deck)/),
      top: this.#lastCard("take", "deck") ?? scene.top,
    };
  }

  /** @param {string[]} verbs */
  #lastCard(...verbs) {
    const steps = this.steps.map(split).filter(([verb]) => verbs.includes(verb));
    return steps.at(-1)?.[1];
  }
}
