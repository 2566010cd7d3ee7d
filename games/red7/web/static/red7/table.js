// Red7 by touch: pick a card up, put it down, and confirm the turn.
/** @import { Game, Host, Table } from "../miniapp/types.js" */
/** @import { Board } from "./types.js" */
import { Advice } from "./advice.js";
import { Cards, find, findAll, parsed, split } from "./cards.js";
import { Controls } from "./controls.js";
import { Draft } from "./draft.js";
import { Felt } from "./felt.js";
import { News } from "./news.js";
import { Playback } from "./playback.js";
import { travel } from "./travel.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {HTMLElement} root @param {Host} host @returns {Game<Board>} */
export function mount(root, host) {
  root.classList.add("red7");
  root.append(parsed(host.text("markup")));
  const cards = new Cards(host.text);
  const felt = new Felt(find(root, ".felt"), cards, host.text);
  const controls = new Controls(root, cards, host.text);
  const news = new News(root, cards, host.text);
  const playback = new Playback(draw);

  /** @type {Table<Board>} */
  let table;
  /** @type {Draft | null} */
  let draft = null;
  /** The card that has been picked up. @type {string | null} */
  let chosen = null;
  /** The rule that has been asked about. @type {string | null} */
  let peeked = null;
  /** Why the last tap did nothing. */
  let objection = "";
  let busy = false;
  /** The turn that has been asked about, as it goes out needlessly. */
  let doubted = "";

  const advice = () => new Advice(host.text, table, draft);
  const drafted = () => draft?.laidOn(table.board.scene, table.seat) ?? table.board.scene;

  function prompt() {
    if (peeked) return advice().explained(drafted(), peeked);
    return objection || advice().prompt(drafted(), chosen);
  }

  function draw() {
    const { beat } = playback;
    const scene = drafted();
    // The hand is always the present one, so that nobody has to wait for the past to end.
    const change = () => {
      felt.draw(table, beat?.scene ?? scene);
      controls.draw({ table, scene, draft, chosen, advice: advice() });
      news.draw(table, beat);
      find(root, ".prompt").replaceChildren(...cards.drawn(beat ? host.text("skip") : prompt()));
    };
    travel(() => (root.querySelector(".player.own") ? root : null), change);

    const [, counting = ""] = peeked ? scene.layout.leads[peeked] : [];
    for (const each of findAll(root, ".palette .card, [data-rule]")) {
      const { card, rule } = each.dataset;
      each.classList.toggle("peeked", card ? counting.includes(card) : rule === (peeked ?? chosen?.[0]));
    }
    root.classList.toggle("busy", busy);
    root.classList.toggle("last-round", Boolean(beat) && beat?.scene.round !== scene.round);
    host.drafting(Boolean(chosen || draft?.steps.length || news.sheet.open));
  }

  /** After something that the player did. */
  function answer() {
    draw();
    host.announce(cards.spoken(prompt()));
  }

  function newDraft() {
    const { board, mover, seat, mayLineUp } = table;
    return board.choices && (mover === seat || mayLineUp)
      ? new Draft(board.choices, host.choices)
      : null;
  }

  /** @param {Table<Board>} next */
  function show(next) {
    /** @type {Table<Board> | undefined} */
    const before = table;
    table = next;
    root.dataset.stepCount = String(next.stepCount);
    if (before?.stepCount === next.stepCount && before.round === next.round) {
      if (before.mayLineUp !== next.mayLineUp || before.mover !== next.mover) begin();
      draw();
      return playback.over;
    }
    // What was being composed while another moved is kept, as far as it is still allowed.
    const sameHand = before?.round === next.round && before.board.hand === next.board.hand;
    const [steps, held] = sameHand && draft && !draft.givesUp ? [draft.steps, chosen] : [[], null];
    begin();
    if (steps.every((step) => draft?.take(step)) && held && draft?.best(held)) chosen = held;
    playback.add(table, { first: !before, wanted: !chosen && !draft?.steps.length });
    draw();
    if (draft?.ending) controls.settle();
    const told = news.spoken(table, before?.stepCount ?? -1);
    if (told) host.announce(told);
    if (before && draft?.position.phase === "drawn" && table.mover === table.seat) drew(before);
    return playback.over;
  }

  function begin() {
    draft = newDraft();
    chosen = peeked = null;
    objection = doubted = "";
    root.querySelector(".drawn")?.classList.remove("drawn");
  }

  /** A 3 has drawn. The focus leaves the button that would now end the turn. @param {Table<Board>} before */
  function drew(before) {
    const name = split(table.board.hand).find((card) => !before.board.hand.includes(card));
    if (!name) return;
    const card = find(root, `.hand [data-card=${name}]`);
    card.classList.add("drawn");
    card.focus({ preventScroll: true });
  }

  /** @param {string} card */
  function pickUp(card) {
    if (draft?.verbs.includes("take")) return putDown(`take ${card}`);
    chosen = chosen === card ? null : card;
    if (chosen) draft?.fetchAhead(`play ${card}`);
    host.haptic("select");
    answer();
    if (chosen) controls.lead();
  }

  /** @param {string} step */
  async function putDown(step) {
    const composing = draft;
    if (!composing) return;
    if (step !== "pass" && !composing.outlook(step)) return object("barred");
    if (!composing.take(step)) {
      await working(() => composing.fetchAhead());
      if (draft !== composing) return;
      if (!composing.take(step)) return object("unfetched");
    }
    chosen = null;
    host.haptic("select");
    answer();
    if (composing.givesUp) {
      controls.settle();
      find(root, ".undo").focus({ preventScroll: true });
    } else controls.lead();
  }

  /** @param {string} key */
  function object(key) {
    objection = host.text(key);
    host.haptic("warning");
    answer();
  }

  async function confirm() {
    if (!draft?.ending || chosen) return;
    const [composed, own] = [draft, table.mover === table.seat];
    if (own && advice().needlesslyOut && doubted !== composed.turn.join()) {
      doubted = composed.turn.join();
      controls.settle();
      return object("needless");
    }
    if (!(await working(() => (own ? host.move : host.lineUp)(composed.turn)))) return;
    host.haptic("success");
    if (own || !draft) return;
    begin();
    answer();
  }

  /** No tap counts until the server has answered. @template T @param {() => Promise<T>} request */
  async function working(request) {
    root.classList.toggle("busy", (busy = true));
    try {
      return await request();
    } finally {
      root.classList.toggle("busy", (busy = false));
    }
  }

  function back() {
    if (news.sheet.open) {
      news.sheet.close();
      return true;
    }
    const card = chosen ?? draft?.moved.at(-1);
    if (busy || !(chosen || draft?.undo())) return false;
    chosen = peeked = null;
    objection = "";
    answer();
    if (document.activeElement?.matches(".undo")) return true;
    findAll(root, `[data-card=${card}][role=button]`)[0]?.focus({ preventScroll: true });
    return true;
  }

  /** @param {Event} event */
  function touched({ target }) {
    if (!table || !(target instanceof HTMLElement || target instanceof SVGElement)) return;
    if (target === news.sheet) return news.sheet.close();
    if (busy || news.sheet.contains(target)) return;
    const on = /** @type {HTMLElement | null} */ (target.closest("button, [role=button]"));
    const { card, step, plan } = on?.dataset ?? {};
    const rule = on?.parentElement?.dataset.rule;
    const changed = playback.stop() || peeked || objection;
    peeked = rule && rule !== peeked ? rule : null;
    objection = "";
    if (changed) draw();

    if (card) pickUp(card);
    else if (step) putDown(step);
    else if (plan) working(() => host.withdraw(table.linedUp[Number(plan)]));
    else if (rule) answer();
    else if (on?.matches(".confirm")) confirm();
    else if (on?.matches(".undo")) back();
    else if (on?.matches(".give-up")) putDown("pass");
    else if (on?.matches(".news")) {
      news.open(table);
      draw();
    }
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const { key, target } = event;
    const elsewhere = !root.offsetParent || document.querySelector("dialog[open]");
    if (elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    if (playback.stop()) draw();
    if (!(target instanceof HTMLElement)) return;
    if (key in ARROWS) {
      const { stops } = controls;
      const at = stops.indexOf(target);
      if (at < 0) controls.lead();
      else stops.at((at + ARROWS[key]) % stops.length)?.focus();
      event.preventDefault();
    } else if ((key === "Enter" || key === " ") && root.contains(target)) {
      // A key that is held down would run through a whole turn.
      if (event.repeat || target.matches(".card")) event.preventDefault();
      if (!event.repeat && target.matches(".card")) target.click();
    }
  }

  root.addEventListener("click", touched);
  document.addEventListener("keydown", pressed);
  news.sheet.onclose = draw;
  return {
    show,
    back,
    unmount() {
      playback.stop();
      document.removeEventListener("keydown", pressed);
    },
  };
}
