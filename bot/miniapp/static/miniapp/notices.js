// What is said over the table without being in the way of a finger, and to screen readers.
import { element, part, write } from "./dom.js";

const SHOWN_MS = 2500;
const MS_A_LETTER = 45;
const MOST_AT_ONCE = 2;
const SPOKEN_KEPT = 4;

/** @param {string} words @param {"bad" | "said"} tone @param {string} [speaker] */
export function toast(words, tone, speaker) {
  const toasts = part("toasts");
  const name = speaker ? element("b", {}, speaker, " ") : null;
  const node = element("p", { className: `app-${tone}` }, name, words);
  for (const old of [...toasts.children]) if (old.textContent === node.textContent) old.remove();
  toasts.append(node);
  if (toasts.children.length > MOST_AT_ONCE) toasts.firstElementChild?.remove();
  setTimeout(() => node.remove(), SHOWN_MS + MS_A_LETTER * words.length);
}

/** It stands until it is replaced, or cleared with no words. @param {string} words */
export const trouble = (words) => write(part("trouble"), words);

/** @param {string} words */
export function announce(words) {
  const announcer = part("announcer");
  announcer.append(element("p", {}, words));
  if (announcer.children.length > SPOKEN_KEPT) announcer.firstElementChild?.remove();
}

export function clearNotices() {
  for (const id of ["toasts", "announcer"]) part(id).replaceChildren();
}
