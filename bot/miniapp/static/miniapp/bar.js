// The header: whose turn it is, in which match, and their clock.
/** @import { Table } from "./types.js" */
import { timeLeft } from "./clock.js";
import { label, part, write } from "./dom.js";
import { others, short, text } from "./wording.js";

const URGENT_SECONDS = 60;
let ticking = 0;

/** @param {Table} table */
export function whoseTurn({ mover, seat, names }) {
  if (mover === null) return text("over");
  return mover === seat ? text("yourTurn") : text("theirTurn", { name: short(names[mover]) });
}

/** @param {Table} table */
export const matchName = (table) =>
  text("against", { match: `#${table.match}`, others: others(table) });

/**
 * @param {Table | null} table Null for the list.
 * @param {boolean} returnable To a table, from the list.
 */
export function drawBar(table, returnable) {
  const own = table !== null && table.mover === table.seat;
  part("bar").hidden = false;
  part("bar").classList.toggle("app-own", own);
  part("to-list").hidden = !table;
  part("to-table").hidden = Boolean(table) || !returnable;
  part("to-talk").hidden = !table?.talk;
  label(part("to-list"), text("matches"));
  label(part("to-table"), text("back"));
  write(part("title"), table ? whoseTurn(table) : text("matches"));
  write(part("subtitle"), table ? [matchName(table), table.venue].filter(Boolean).join(" · ") : "");

  const clock = part("clock");
  const since = Date.now();
  function tick() {
    const gone = (Date.now() - since) / 1000;
    const left = (table?.clock?.dueIn ?? Infinity) - gone;
    write(clock, timeLeft(table?.clock ?? null, gone));
    clock.classList.toggle("app-bad", own && (table.lastChance || left < URGENT_SECONDS));
  }
  clock.title = text("timeLeft");
  clearInterval(ticking);
  if (table?.clock) ticking = setInterval(tick, 1000);
  tick();
}
