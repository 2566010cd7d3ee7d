// Keeps a running match up to date, and steps through a replay without leaving the page.
// The server draws everything: this only swaps in the new <main>.
import { travel } from "../red7/travel.js";

const POLL_MS = 2000;
/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "previous", ArrowRight: "next" };

/** A part that every match's page has. @param {string} selector @param {ParentNode} within */
const part = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} url */
async function show(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(15000) });
  if (response.status === 204) return;
  if (!response.ok) throw new Error(response.statusText, { cause: response.status });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement?.id ?? "";
  travel(
    () => document.querySelector(".felt"),
    () => part("main").replaceChildren(...part("main", page).childNodes),
  );
  document.getElementById(focused)?.focus({ preventScroll: true });
  const news = [...document.querySelectorAll("[data-announce]")].reverse().map(spoken);
  part("#announcer").textContent = news.join(". ");
}

/** @param {Element} element */
function spoken(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const card of copy.querySelectorAll(".card")) {
    card.replaceWith(card.getAttribute("aria-label") ?? "");
  }
  return copy.textContent?.trim();
}

async function poll() {
  const url = document.querySelector("[data-poll]")?.getAttribute("data-poll");
  if (url && !document.hidden) {
    const error = await show(url).catch((error) => error);
    const moved = error?.cause === 404;
    part("#offline").hidden = !error || moved;
    part("#moved").hidden = !moved;
    if (moved) return document.querySelector(".live")?.classList.remove("live");
  }
  setTimeout(poll, POLL_MS);
}

// Quick presses wait their turn, so that each follows the link of the frame before it.
let steps = Promise.resolve();

/** @param {string} id */
function follow(id) {
  steps = steps.then(async () => {
    const url = document.getElementById(id)?.getAttribute("href");
    if (!url) return;
    await show(url).then(() => history.replaceState(null, "", url), () => location.assign(url));
  });
}

/** @param {MouseEvent | KeyboardEvent} event */
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-frame]");
  if (!link || modified(event)) return;
  event.preventDefault();
  follow(link.id);
});

document.addEventListener("keydown", (event) => {
  if (ARROWS[event.key] && !modified(event)) follow(ARROWS[event.key]);
});

setTimeout(poll, POLL_MS);
