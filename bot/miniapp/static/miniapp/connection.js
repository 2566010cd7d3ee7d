// Requests go one at a time with a long poll between them, so states arrive in their true order.
/** @import { Answer, State } from "./types.js" */
import { initData } from "./bridge.js";
import { speak, wording } from "./wording.js";

const PATIENCE_MS = 12_000;
const POLL_PATIENCE_MS = 35_000;
const RETRIES_MS = [500, 1000, 2000, 4000, 8000, 15_000];

/**
 * One request, outside the order.
 * @param {string} verb @param {object} body
 * @returns {Promise<Answer>}
 */
export async function request(verb, body, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), verb === "wait" ? POLL_PATIENCE_MS : PATIENCE_MS);
  try {
    const response = await fetch(`api/${verb}`, {
      method: "POST",
      headers: { Authorization: `tma ${initData}`, "Content-Type": "application/json" },
      body: JSON.stringify({ ...body, language: wording.language }),
      credentials: "omit",
      keepalive: verb === "leave",
      signal: control.signal,
    });
    const { status } = response;
    const said = status === 204 ? {} : await response.json();
    const answer = said.ticket ? { status, state: said } : { ...said, status };
    const language = answer.state?.language ?? wording.language;
    // A table in the wrong language is better than none. The next state tries again.
    if (language !== wording.language) await speak(language).catch(() => {});
    return answer;
  } catch {
    return { status: 0 }; // also a proxy's error page, which says nothing of what was done
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @typedef {object} Listener
 * @property {(state: State, verb: string) => void} state
 * @property {(answer: Answer | null) => void} trouble Null once it is over.
 * @property {(words: string) => void} shutOut
 * @property {() => void} catchUp Is to ask again for what is on show.
 */

export class Connection {
  present = true;
  visible = true;
  #listener;
  #ticket = "";
  #queue = Promise.resolve();
  #asking = 0;
  #failures = 0;
  #ended = false;
  #stopWaiting = () => {};

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#failures && this.visible && listener.catchUp());
  }

  /**
   * The listener has any state before this resolves.
   * @param {string} verb
   * @param {object | (() => object)} body A function is asked when its turn comes.
   * @returns {Promise<Answer>}
   */
  ask(verb, body = {}) {
    this.#stopWaiting();
    this.#asking += 1;
    return new Promise((resolve) => {
      this.#queue = this.#queue.then(async () => {
        const sent = typeof body === "function" ? body() : body;
        const answer = this.#ended ? { status: 401 } : await request(verb, sent);
        this.#asking -= 1;
        await this.#take(answer, verb).catch(reportError);
        resolve(answer);
      });
    });
  }

  /**
   * For a request that gives no state, and need not wait.
   * @param {string} verb
   * @param {object} body
   */
  async aside(verb, body) {
    const answer = await request(verb, body);
    if (![200, 409].includes(answer.status)) await this.#take(answer, verb);
    return answer;
  }

  /** Begins anew to wait for news, or to try again, as things now stand. */
  watch() {
    this.#stopWaiting();
    if (this.#ended || this.#asking || !this.visible) return;
    if (this.#failures) {
      const delay = RETRIES_MS[Math.min(this.#failures, RETRIES_MS.length) - 1];
      // Spread out, so that a restarted server is not met by everyone at once.
      const timer = setTimeout(this.#listener.catchUp, delay * (0.75 + Math.random() / 2));
      this.#stopWaiting = () => clearTimeout(timer);
    } else if (this.#ticket) {
      this.#poll();
    }
  }

  async #poll() {
    const control = new AbortController();
    let wanted = true;
    this.#stopWaiting = () => {
      wanted = false;
      control.abort();
    };
    const answer = await request("wait", { ticket: this.#ticket, present: this.present }, control);
    if (wanted) await this.#take(answer, "wait");
  }

  /** @param {Answer} answer @param {string} verb */
  async #take(answer, verb) {
    if (this.#ended) return;
    const { status, state } = answer;
    if (status === 401 || status === 403) {
      this.#ended = true;
      this.#stopWaiting();
      return this.#listener.shutOut(answer.refused ?? "");
    }
    const refused = status === 409 && (state || verb !== "wait");
    const failed = !(status === 200 || status === 204 || refused);
    this.#failures = failed ? this.#failures + 1 : 0;
    this.#ticket = state?.ticket ?? this.#ticket;
    this.watch();
    this.#listener.trouble(failed ? answer : null);
    if (state) this.#listener.state(state, verb);
  }
}
