// The end of a match, shown over its last table.
/** @import { Result, Table } from "./types.js" */
import { button, element, part, write } from "./dom.js";
import { listed, text } from "./wording.js";

/** @param {Table} table @param {number[]} winners */
function verdict({ seat, names }, winners) {
  if (!winners.length) return text("over");
  if (winners.length > 1)
    return text("winners", { names: listed(winners.map((each) => names[each])) });
  return winners[0] === seat ? text("youWin") : text("winner", { name: names[winners[0]] });
}

/** @param {Table} table @param {Result} result @param {() => void} dismiss */
export function drawResult(table, { places, notes }, dismiss) {
  const winners = places.filter(({ place }) => place === 1).map(({ seat }) => seat);
  const rows = places.map(({ seat, place, score, departure }) =>
    element(
      "li",
      { className: place === 1 ? "app-first" : "" },
      element("span", { className: "place" }, String(place ?? "–")),
      element(
        "span",
        {},
        seat === table.seat ? text("you") : table.names[seat],
        departure && element("small", {}, ` · ${departure}`),
      ),
      element("b", {}, String(score)),
    ),
  );
  const heading = element("h2", { tabIndex: -1 }, verdict(table, winners));
  const card = element(
    "div",
    { className: "panel" },
    winners.length > 0 && element("span", { className: "crown" }),
    heading,
    element("ol", {}, ...rows),
    element("p", { id: "notes" }, notes),
    button(text("showTable"), dismiss),
  );
  part("result").replaceChildren(card);
  part("result").hidden = false;
  heading.focus();
}

/** A league takes a result up a moment after the match has ended. @param {Result} result */
export const updateResult = ({ notes }) => write(part("notes"), notes);
