// The texts come with the page, in one language.
/** @import { Values } from "./types.js" */

/** @typedef {Record<string, string>} Texts */

/**
 * @param {Document} page
 * @returns {{language: string, shell: Texts, games: Record<string, Texts>, phrases: Texts}}
 */
const read = (page) => JSON.parse(page.getElementById("wording")?.textContent ?? "");

export let wording = read(document);

/** Takes the texts of another language's page, and throws if it cannot. @param {string} language */
export async function speak(language) {
  const response = await fetch(`?language=${language}`, { credentials: "omit" });
  wording = read(new DOMParser().parseFromString(await response.text(), "text/html"));
  document.documentElement.lang = wording.language;
}

/**
 * Fills `%(name)s` by name, and a bare `%d` with `n`.
 * @param {string} words
 * @param {Values} values
 */
export function fill(words, values = {}) {
  return words.replace(/%%|%(?:\((\w+)\))?[sd]/g, (whole, name = "n") =>
    whole === "%%" ? "%" : String(values[name] ?? whole),
  );
}

/** @param {string} key @param {Values} [values] */
export const text = (key, values) => fill(wording.shell[key], values);

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(wording.language).format(names);

/** It keeps its end, where namesakes are numbered. @param {string} name */
export function short(name) {
  const letters = [...name];
  return letters.length > 18 ? [...letters.slice(0, 11), "…", ...letters.slice(-4)].join("") : name;
}

/** @param {{names: string[], seat: number}} table */
export const others = ({ names, seat }) =>
  listed(names.filter((_, each) => each !== seat).map(short));
