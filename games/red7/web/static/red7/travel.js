// Makes cards travel from where they were to where a change has put them.

const ZONES = ".palette, .hand, .top";
const FLIGHT = { duration: 380, easing: "cubic-bezier(.3, .1, .2, 1)" };
const APART_MS = 70;

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Animation[]} */
const moving = [];

/**
 * Measured within the table, which may itself have moved.
 * @param {Element} table
 */
function survey(table) {
  const frame = table.getBoundingClientRect();
  /** @param {Element | null | undefined} part */
  const box = (part) => {
    const found = part?.getBoundingClientRect();
    if (!found?.width) return null;
    const { x, y, width, height } = found;
    return { x: x + width / 2 - frame.x, y: y + height / 2 - frame.y, width };
  };
  const cards = [...table.querySelectorAll(ZONES)].flatMap((zone, place) =>
    [...zone.querySelectorAll(".card")].map((card) => ({
      card: /** @type {HTMLElement} */ (card),
      name: card.getAttribute("data-card"),
      place,
      at: box(card),
    })),
  );
  const felt = table.closest(".felt") ?? table.querySelector(".felt");
  const round = felt?.getAttribute("data-round");
  return { cards, box, round, mover: box(table.querySelector(".to-play .held")) };
}

/**
 * @param {() => Element | null} table Asked again after the change, which may replace it.
 * @param {() => void} change
 */
export function travel(table, change) {
  for (const each of moving.splice(0)) each.finish();
  const old = calm.matches ? null : table();
  const before = old && survey(old);
  change();
  const drawn = table();
  if (!before || !drawn) return;

  const now = survey(drawn);
  const dealt = now.round !== before.round;
  const deck = now.box(drawn.querySelector(".pile .top"));
  let flights = 0;
  for (const { card, name, place, at } of now.cards) {
    const was =
      before.cards.find((each) => each.card === card) ??
      before.cards.find((each) => !dealt && each.name === name && !each.card.isConnected);
    const held = now.box(card.closest(".player")?.querySelector(".held")) ?? before.mover;
    const from = was?.at ?? (dealt || card.closest(".hand") ? deck : held);
    if (!at || !from) continue;
    const [x, y] = [from.x - at.x, from.y - at.y];
    const transform = [`translate(${x}px, ${y}px) scale(${from.width / at.width})`, "none"];
    if (was?.place !== place) fly(card, transform, APART_MS * flights++);
    else if (Math.hypot(x, y) > 1) moving.push(card.animate({ transform }, FLIGHT));
  }
}

/**
 * A copy makes the journey, so that nothing on the way hides or clips it.
 * @param {HTMLElement} card @param {string[]} transform @param {number} delay
 */
function fly(card, transform, delay) {
  const { x, y, width, height } = card.getBoundingClientRect();
  const copy = document.createElement("span");
  copy.className = card.className;
  copy.append(...card.cloneNode(true).childNodes);
  const flier = document.createElement("div");
  flier.className = "flying";
  flier.setAttribute("aria-hidden", "true");
  flier.append(copy);
  const { fontSize } = getComputedStyle(card);
  Object.assign(flier.style, { left: `${x}px`, top: `${y}px`, fontSize });
  Object.assign(copy.style, { width: `${width}px`, height: `${height}px` });
  document.body.append(flier);

  const flight = flier.animate({ transform }, { ...FLIGHT, delay, fill: "both" });
  flight.onfinish = () => flier.remove();
  moving.push(flight, card.animate({ opacity: [0, 0] }, FLIGHT.duration + delay));
}
