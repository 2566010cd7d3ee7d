import { close, showBack } from "./bridge.js";
import { button, element, part } from "./dom.js";
import { text } from "./wording.js";

/**
 * Takes everything off the page, and says why.
 * @param {string} words
 * @param {boolean} inTelegram
 */
export function shut(words, inTelegram) {
  const heading = element("h1", { tabIndex: -1 }, words);
  const cover = element(
    "div",
    { id: "cover" },
    part("emblem"),
    heading,
    inTelegram && button(text("toChat"), close, true),
  );
  for (const id of ["stage", "result", "list", "remarks", "toasts", "trouble", "announcer"]) {
    part(id).replaceChildren();
  }
  for (const id of ["bar", "stage", "result", "list", "onward"]) part(id).hidden = true;
  part("cover").replaceWith(cover);
  showBack(false);
  heading.focus();
}
