// Fills the drawing of the table, templates/red7/felt.html, from a scene.
/** @import { Host, Table } from "../miniapp/types.js" */
/** @import { Board, Scene } from "./types.js" */
/** @import { Cards } from "./cards.js" */
import { find, findAll, named, split } from "./cards.js";

export class Felt {
  #felt;
  #cards;
  #text;

  /** @param {HTMLElement} felt @param {Cards} cards @param {Host["text"]} text */
  constructor(felt, cards, text) {
    this.#felt = felt;
    this.#cards = cards;
    this.#text = text;
  }

  /** @param {Table<Board>} table @param {Scene} scene */
  draw(table, scene) {
    const felt = this.#felt;
    const seats = table.names.length;
    const players = findAll(felt, ".player");
    for (const spare of players.splice(0, players.length - seats)) spare.remove();
    Object.assign(felt.dataset, { round: scene.round, seats });
    felt.classList.toggle("crowded", seats > 2);
    // In order of play, with the viewer last, beside their hand.
    players.forEach((player, place) => {
      this.#player(player, (table.seat + 1 + place) % seats, table, scene);
    });

    const canvas = find(felt, ".canvas");
    canvas.className = `canvas suit-${scene.rule}`;
    find(canvas, ".colour").textContent = this.#text(`colour-${scene.rule}`);
    find(canvas, ".meaning").textContent = this.#text(`rule-${scene.rule}`);
    this.#cards.lay(find(canvas, ".top"), split(scene.canvas));
    this.#cards.lay(find(felt, ".pile .top"), split(scene.top));
    find(felt, ".pile .size").textContent = String(scene.deck);

    for (const [rule, [seat]] of Object.entries(scene.layout.leads)) {
      const chip = find(felt, `[data-rule=${rule}]`);
      const own = seat === table.seat;
      const name = seat === null ? "–" : own ? this.#text("you") : table.names[seat];
      find(chip, ".leader").replaceChildren(named(name));
      chip.classList.toggle("own", own);
      chip.setAttribute("aria-current", String(rule === scene.rule));
    }
  }

  /** @param {HTMLElement} player @param {number} seat @param {Table<Board>} table @param {Scene} scene */
  #player(player, seat, { names, board, seat: own }, scene) {
    const [leader, counting, , worth, matchPoint] = scene.layout.leads[scene.rule];
    const states = {
      own: seat === own,
      rival: seat !== own,
      leads: seat === leader,
      "to-play": seat === scene.turn,
      out: Boolean(scene.out[seat]),
      "match-point": matchPoint,
    };
    for (const [name, holds] of Object.entries(states)) player.classList.toggle(name, holds);
    const name = states.own ? this.#text("you") : names[seat];
    find(player, "h3").replaceChildren(named(name));
    find(player, ".worth").textContent = states.leads ? worth : "";
    find(player, ".gone").textContent = scene.out[seat];
    find(player, ".held b").textContent = String(scene.held[seat]);
    find(player, ".tally").hidden = !board.scored;
    find(player, ".tally b").textContent = String(scene.scores[seat]);
    find(player, ".goal").textContent = board.target ? `/${board.target}` : "";
    const progress = { hidden: !board.target, max: board.target ?? 1, value: scene.scores[seat] };
    Object.assign(find(player, "progress"), progress);

    const palette = split(scene.layout.palettes[seat]);
    const counts = palette.filter((card) => counting.includes(card));
    const others = palette.filter((card) => !counting.includes(card));
    this.#cards.lay(find(player, ".counting"), counts);
    this.#cards.lay(find(player, ".others"), others);
  }
}
