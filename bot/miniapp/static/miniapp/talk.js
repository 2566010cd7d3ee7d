// Table talk: a sheet with the remarks, a mark for unread ones, and a glimpse of each as it comes.
/** @import { Answer, Remark, Table } from "./types.js" */
import { button, element, label, part, write } from "./dom.js";
import { toast } from "./notices.js";
import { short, text, wording } from "./wording.js";

/** The last remark read at each table. A client may refuse or lose storage, which does no harm. */
const bookmarks = {
  /** @param {Table} table */
  get({ match, seat }) {
    try {
      return Number(localStorage.getItem(`read ${match} ${seat}`));
    } catch {
      return 0;
    }
  },
  /** @param {Table} table @param {number} id */
  set({ match, seat }, id) {
    try {
      localStorage.setItem(`read ${match} ${seat}`, String(id));
    } catch {}
  },
};

export class Talk {
  #sheet = /** @type {HTMLDialogElement} */ (part("talk"));
  #input = /** @type {HTMLInputElement} */ (part("talk-text"));
  /** @type {Table | null} */
  #table = null;
  /** The last remark that has been shown over each table. @type {Map<number, number>} */
  #glimpsed = new Map();
  #read = 0;
  #sure = false;
  #sending = false;
  #say;

  /** @param {(said: object) => Promise<Answer>} say @param {() => void} toggled */
  constructor(say, toggled) {
    this.#say = say;
    part("to-talk").onclick = () => {
      this.#open();
      toggled();
    };
    part("talk-close").onclick = () => this.close();
    this.#sheet.addEventListener("click", ({ target }) => target === this.#sheet && this.close());
    this.#sheet.onclose = toggled;
    this.#input.oninput = () => this.#note("");
    part("talk-form").onsubmit = async (event) => {
      event.preventDefault();
      const typed = this.#input.value;
      if (!typed.trim() || !(await this.#send({ text: typed, sure: this.#sure }))) return;
      if (this.#input.value === typed) this.#input.value = "";
    };
  }

  get isOpen() {
    return this.#sheet.open;
  }

  close() {
    this.#sheet.close();
  }

  /** @param {Table} table */
  show(table) {
    if (table.match !== this.#table?.match) {
      this.#input.value = "";
      this.#read = bookmarks.get(table);
      part("remarks").replaceChildren();
    }
    this.#table = table;
    if (!table.talk) return this.close();
    const { remarks } = table.talk;
    const last = remarks.at(-1)?.id ?? 0;
    if (this.isOpen) {
      bookmarks.set(table, (this.#read = last));
      this.#drawRemarks(table, remarks);
    }
    // Whoever has answered a remark, perhaps in the chat, has read it.
    const answered = remarks.filter(({ seat }) => seat === table.seat).at(-1)?.id ?? 0;
    const unread = remarks.filter(({ id }) => id > Math.max(this.#read, answered));
    write(part("unread"), unread.length ? String(unread.length) : "");
    label(part("to-talk"), text(unread.length ? "unread" : "talk", { n: unread.length }));
    for (const { id, seat, words } of unread) {
      if (id > (this.#glimpsed.get(table.match) ?? 0))
        toast(words, "said", short(table.names[seat]));
    }
    this.#glimpsed.set(table.match, last);
  }

  #open() {
    write(part("talk-title"), text("talk"));
    label(part("talk-close"), text("close"));
    label(this.#input, (this.#input.placeholder = text("say")));
    part("remarks").dataset.empty = text("silence");
    const phrases = Object.entries(wording.phrases).map(([phrase, words]) =>
      button(words, () => this.#send({ phrase })),
    );
    part("phrases").replaceChildren(...phrases);
    part("toasts").replaceChildren();
    this.#note("");
    this.#sheet.showModal();
    if (this.#table) this.show(this.#table);
  }

  /**
   * Only new ones are added, since a screen reader reads what is.
   * @param {Table} table
   * @param {Remark[]} remarks
   */
  #drawRemarks(table, remarks) {
    const log = part("remarks");
    const wanted = new Map(remarks.map((each) => [`remark-${each.id}`, each]));
    for (const node of [...log.children]) if (!wanted.delete(node.id)) node.remove();
    for (const [id, { seat, words }] of wanted) {
      const own = seat === table.seat;
      const name = element(
        "b",
        { className: own ? "unseen" : "" },
        own ? text("you") : table.names[seat],
        " ",
      );
      log.append(element("p", { id, className: own ? "app-own" : "" }, name, words));
    }
    if (wanted.size) log.scrollTop = log.scrollHeight;
  }

  /** @param {object} said */
  async #send(said) {
    if (this.#sending) return false;
    this.#sending = true;
    const { status, code, refused } = await this.#say({ match: this.#table?.match, ...said });
    this.#sending = false;
    if (code === "doubtful") this.#note(text("doubtful"), true);
    else this.#note(status === 200 ? "" : (refused ?? text("offline")));
    return status === 200;
  }

  /** @param {string} words @param {boolean} asking Whether sending again confirms the text. */
  #note(words, asking = false) {
    this.#sure = asking;
    part("talk-send").classList.toggle("app-asking", asking);
    write(part("talk-note"), words);
    write(part("talk-send"), text(asking ? "sure" : "send"));
  }
}
