// Loads a game's script and styles, and has it draw one match.
/** @import { Game, Host, Table } from "./types.js" */
import { element, part, pause } from "./dom.js";
import { trouble } from "./notices.js";
import { text, wording } from "./wording.js";

/** @typedef {{mount: (root: HTMLElement, host: Host) => Game}} Module */

const RETRY_MS = 3000;
/** @type {Map<string, Promise<Module>>} */
const modules = new Map();

/** @param {string} game */
function load(game) {
  const address = new URL(`../${game}/table`, import.meta.url);
  const styled = new Promise((onload, onerror) => {
    document.head.append(
      element("link", { rel: "stylesheet", href: `${address}.css`, onload, onerror }),
    );
  });
  return Promise.all([import(`${address}.js`), styled]).then(([module]) => module);
}

/**
 * A browser does not fetch a module again once it has failed, so only a new page will do.
 * @returns {Promise<never>}
 */
async function startAgain() {
  trouble(text("offline"));
  for (;;) {
    await pause(RETRY_MS);
    const response = await fetch(location.pathname).catch(() => null);
    if (response?.ok) location.reload();
  }
}

export class Stage {
  /** @type {Promise<Game | null>} */
  #mounting;
  /** @type {Game | null} */
  #game = null;
  #gone = false;
  language = wording.language;

  /** @param {Table} table @param {Host} host */
  constructor({ game }, host) {
    const loading = modules.get(game) ?? load(game).catch(startAgain);
    modules.set(game, loading);
    this.#mounting = loading.then(({ mount }) => {
      if (this.#gone) return null;
      const root = element("div", { className: "app-root" });
      part("stage").replaceChildren(root);
      return (this.#game = mount(root, host));
    });
  }

  /** Resolves when playback is over. @param {Table} table */
  async show(table) {
    await this.#mounting;
    await this.#game?.show(table);
  }

  back() {
    return this.#game?.back() ?? false;
  }

  remove() {
    this.#gone = true;
    this.#game?.unmount();
    this.#game = null;
    part("stage").replaceChildren();
  }
}
