// One chat on the page: its messages, its input, and the person who acts in it.
import { button, element } from "./dom.js";
import { openApp } from "./frame.js";
import { drawMessage, quoted } from "./message.js";
import { post } from "./server.js";

const TOAST_MS = 4000;
// How near the end, in pixels, still counts as following the chat.
const NEAR_END = 40;

export class Pane {
  #drawn = new Map();
  #following = true;
  #replyTo = null;
  #toastTimer;

  constructor(chat, { bot, users, languages }, show) {
    Object.assign(this, { chat, bot, users, show });
    this.name = chat.private ? chat.title : "group";
    this.node = document.querySelector("#pane").content.firstElementChild.cloneNode(true);
    this.node.dataset.chat = this.name;
    this.find(".avatar").textContent = [...chat.title][0];
    this.find("h2").textContent = chat.title;
    this.find(".subtitle").textContent = chat.private
      ? `private chat with @${bot.username}`
      : `group with @${bot.username}`;

    this.input = this.find("input");
    this.find("form").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.find(".start").onclick = () => this.say("/start");
    this.find(".commands").onclick = () => this.#showMenu(this.find(".menu").hidden);
    this.find(".replying button").onclick = () => this.replyTo(null);
    this.input.oninput = () => this.#showMenu(/^\/\w*$/.test(this.input.value), this.input.value);

    const language = Object.assign(this.find(".language"), { hidden: !chat.private });
    language.append(...languages.map((code) => new Option(code)));
    language.onchange = () => this.#post("language", { language: language.value });

    this.scroller = this.find(".scroller");
    this.scroller.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.scroller;
      if (clientHeight) this.#following = scrollHeight - scrollTop - clientHeight < NEAR_END;
    };
    new ResizeObserver(() => this.#keepUp()).observe(this.scroller);

    if (!chat.private) this.#addActors();
    this.#actAs(users.find((user) => user.id === chat.id) ?? users[0]);
  }

  get language() {
    return this.chat.language || "en";
  }

  find(selector) {
    return this.node.querySelector(selector);
  }

  // Only messages that changed are drawn again, so scroll, focus and typed text survive.
  update(chat, bot) {
    this.chat = chat;
    this.find(".language").value = chat.language;
    this.find("form").hidden = !chat.started;
    this.find(".start").hidden = chat.started;
    this.find(".intro").hidden = chat.messages.length > 0;
    this.find(".intro").textContent = (chat.private && bot.description) || "No messages here yet.";

    const ids = new Set(chat.messages.map((message) => message.id));
    for (const [id, { node }] of this.#drawn) {
      if (ids.has(id)) continue;
      node.remove();
      this.#drawn.delete(id);
    }
    for (const message of chat.messages) {
      const source = JSON.stringify([message, this.language]);
      const drawn = this.#drawn.get(message.id);
      if (drawn?.source === source) continue;
      const node = drawn?.node ?? this.find(".messages").appendChild(element("div"));
      drawMessage(node, message, this);
      this.#drawn.set(message.id, { node, source });
    }
    this.#keepUp();
  }

  say(text) {
    const replyTo = this.#replyTo?.id;
    this.replyTo(null);
    this.#showMenu(false);
    this.#following = true;
    return this.#post("say", { text, replyTo });
  }

  // In a group, Telegram addresses a tapped command to its bot.
  command(text) {
    this.say(this.chat.private || text.includes("@") ? text : `${text}@${this.bot.username}`);
  }

  async tap(message, data) {
    const user = this.actor;
    const answer = await this.#post("tap", { message: message.id, data });
    if (!answer) return;
    if (!answer.answered) this.toast("The bot did not answer.");
    else if (answer.text && answer.alert) this.#ask("alert", answer.text, [["OK"]]);
    else if (answer.text) this.toast(answer.text);
    if (answer.url) this.#open(answer.url, user);
  }

  async launch(url, opener) {
    const launched = await this.#post("launch", {});
    if (launched && !this.find(".app")) openApp(this, url, launched.data, opener);
  }

  follow(url) {
    const shared = url.startsWith("https://t.me/share/") && new URL(url).searchParams.get("url");
    const link = shared || url;
    const ours = new RegExp(`^(https?://)?t\\.me/${this.bot.username}\\?start(group)?\\b`, "i");
    const [matched, , toGroup] = link.match(ours) ?? [];
    if (!matched) {
      if (/^https?:\/\/(?!t\.me\/)/.test(url)) window.open(url, "_blank", "noreferrer");
      else this.toast("That link needs the real Telegram.");
    } else if (!shared && (toGroup || !this.chat.private)) {
      this.#open(link, this.actor);
    } else {
      const choice = (user, label = user.name) => [label, () => this.#open(link, user)];
      const others = this.users.filter((user) => user !== this.actor).map((user) => choice(user));
      const self = choice(this.actor, "Open it myself");
      this.#ask("chooser", "Pass this link to…", [...others, self, ["Cancel"]]);
    }
  }

  replyTo(message) {
    this.#replyTo = message;
    this.find(".replying").hidden = !message;
    if (!message) return;
    this.find(".replying .quote").replaceChildren(...quoted(message));
    this.input.focus();
  }

  toast(text) {
    const toast = Object.assign(this.find(".toast"), { textContent: text, hidden: false });
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  async #submit() {
    const text = this.input.value.trim();
    this.input.value = "";
    if (text && !(await this.say(text))) this.input.value ||= text;
  }

  async #open(url, user) {
    const opened = await this.#post("open", { url, user: user.id });
    if (opened) this.show(opened.chat);
  }

  #post(route, act) {
    const request = post(route, { user: this.actor.id, chat: this.chat.id, ...act });
    return request.catch((error) => this.toast(error.message));
  }

  #ask(kind, text, choices) {
    const veil = element("div", { className: "veil" });
    const buttons = choices.map(([label, act]) =>
      button("", label, () => {
        veil.remove();
        act?.();
      }),
    );
    const box = { className: kind, role: "alertdialog", ariaLabel: text };
    veil.append(element("div", box, element("p", {}, text), ...buttons));
    veil.onkeydown = (event) => event.key === "Escape" && veil.remove();
    this.node.append(veil);
    buttons[0].focus();
  }

  #addActors() {
    const actors = Object.assign(this.find(".actors"), { hidden: false });
    for (const user of this.users) {
      const chip = button("chip", user.name, () => this.#actAs(user));
      chip.dataset.actor = user.name;
      actors.append(chip);
    }
  }

  #actAs(user) {
    this.actor = user;
    this.input.placeholder = `Message as ${user.name}`;
    this.#showMenu(false);
    for (const chip of this.node.querySelectorAll("[data-actor]")) {
      chip.ariaPressed = String(chip.dataset.actor === user.name);
    }
  }

  #showMenu(open, typed = "/") {
    const commands = open ? this.chat.menus[this.actor.id] : [];
    const items = commands
      .filter(({ command }) => `/${command}`.startsWith(typed))
      .map(({ command, description }) => {
        const onclick = () => {
          if (this.input.value === typed) this.input.value = "";
          this.command(`/${command}`);
        };
        return element("button", { onclick }, element("b", {}, `/${command}`), " ", description);
      });
    this.find(".menu").replaceChildren(...items);
    this.find(".menu").hidden = !items.length;
  }

  #keepUp() {
    if (this.#following) this.scroller.scrollTop = this.scroller.scrollHeight;
  }
}
