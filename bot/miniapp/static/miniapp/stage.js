// Loads a game's script and styles, and has it draw one match.
/** @import { Game, Host, Table } from "./types.js" */
import { element, part } from "./dom.js";
import { wording } from "./wording.js";

/** @typedef {{mount: (root: HTMLElement, host: Host) => Game}} Module */

/** @type {Map<string, Promise<Module>>} */
const modules = new Map();

/** @param {string} game */
function load(game) {
  const address = new URL(`../${game}/table`, import.meta.url);
  const styled = new Promise((onload, onerror) => {
    document.head.append(element("link", { rel: "stylesheet", href: `${address}.css`, onload, onerror }));
  });
  return Promise.all([import(`${address}.js`), styled]).then(([module]) => module);
}

export class Stage {
  /** @type {Promise<Game | null>} */
  #mounting;
  /** @type {Game | null} */
  #game = null;
  #gone = false;
  language = wording.language;

  /** @param {Table} table @param {Host} host */
  constructor({ game, match }, host) {
    this.match = match;
    const loading = modules.get(game) ?? load(game);
    modules.set(game, loading);
    this.loaded = loading.then(() => true, () => false);
    this.#mounting = this.loaded.then(async (loaded) => {
      if (!loaded) return null;
      const { mount } = await loading;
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
