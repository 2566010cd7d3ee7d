// A player's matches, and how their leagues stand.
/** @import { League, Listed, Standing, State } from "./types.js" */
import { close } from "./bridge.js";
import { timeLeft } from "./clock.js";
import { button, element, part } from "./dom.js";
import { others, text } from "./wording.js";

/** @param {(string | false | null)[]} parts */
const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {Listed} match */
function outcome({ places, seat }) {
  const [place, ranks] = [places[seat], new Set(places).size];
  if (place === null) return "";
  if (ranks === 1) return text("drawn");
  if (place === 1) return text("won");
  return ranks === 2 ? text("lost") : text("place", { n: place });
}

/** @param {Listed} match @param {(match: number) => void} open */
function matchRow(match, open) {
  const { seat, scores, mover } = match;
  const names = others(match);
  const first = match.names[seat ? 0 : 1];
  const face = element("span", { className: "app-face" }, [...first][0]);
  face.setAttribute("aria-hidden", "true");
  const hue = [...first].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  face.style.setProperty("--hue", String(hue));
  const score = [scores[seat], ...scores.filter((_, each) => each !== seat)].join("–");
  const row = element(
    "button",
    { id: `match-${match.match}`, onclick: () => open(match.match) },
    face,
    element("b", {}, names),
    element("strong", {}, score),
    element("small", {}, dotted(`${match.title} #${match.match}`, match.venue)),
    element("small", {}, mover === null ? outcome(match) : timeLeft(match.clock)),
  );
  return element("li", {}, row);
}

/** @param {Standing} row */
function standing({ place, name, own, played, figure, zone }) {
  const [mark, meaning] =
    zone === "up" ? ["▲", "up"] : zone === "down" ? ["▼", "down"] : ["★", "knockout"];
  const marked = element("span", { className: `app-${meaning}`, title: text(meaning) }, ` ${mark}`);
  marked.setAttribute("role", "img");
  return element(
    "tr",
    { className: own ? "app-own" : "" },
    element("td", {}, String(place ?? "–"), zone && marked),
    element("th", { scope: "row" }, name),
    element("td", {}, String(played)),
    element("td", {}, figure),
  );
}

/** @param {League} league */
function leagueSection({ name, season, division, stage, kind, rows, page }) {
  const columns = ["rank", "player", "games", kind === "ladder" ? "rating" : "points"];
  const head = element(
    "tr",
    {},
    ...columns.map((key) => element("th", { scope: "col" }, text(key))),
  );
  const where = dotted(
    text("season", { n: season }),
    division !== null && text("division", { n: division }),
    stage,
  );
  return element(
    "section",
    {},
    element("h2", {}, name),
    element(
      "div",
      { className: "panel" },
      element("p", {}, where),
      rows.length > 0 &&
        element(
          "table",
          {},
          element("thead", {}, head),
          element("tbody", {}, ...rows.map(standing)),
        ),
      element("a", { href: page, target: "_blank", rel: "noreferrer" }, text("leaguePage")),
    ),
  );
}

/** @param {State} state @param {(match: number) => void} open */
export function drawList({ matches = [], leagues = [] }, open) {
  /** @param {string} title @param {Listed[]} some */
  const group = (title, some) =>
    some.length > 0 &&
    element(
      "section",
      { className: title === "yourTurn" ? "app-own" : "" },
      element("h2", {}, text(title)),
      element("ul", { className: "panel" }, ...some.map((each) => matchRow(each, open))),
    );
  const running = matches.filter(({ mover }) => mover !== null);
  const own = running.filter(({ mover, seat }) => mover === seat);
  const rest = element(
    "div",
    { className: "app-rest" },
    element("p", {}, text(running.length ? "nothingWaits" : "noMatch")),
    button(text("toChat"), close),
  );
  const sections = [
    group("yourTurn", own) || rest,
    group(
      "theirs",
      running.filter((each) => !own.includes(each)),
    ),
    ...leagues.map(leagueSection),
    group(
      "past",
      matches.filter(({ mover }) => mover === null),
    ),
  ];
  const focused = document.activeElement?.id ?? "";
  part("list").replaceChildren(element("div", {}, ...sections));
  if (focused.startsWith("match-"))
    document.getElementById(focused)?.focus({ preventScroll: true });
}
