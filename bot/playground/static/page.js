// Lays out the chats: side by side on a desk, one at a time behind tabs on a phone.
import { button, element } from "./dom.js";
import { Pane } from "./pane.js";
import { post, states } from "./server.js";

const LATECOMERS = ["East", "West"];
const more = document.querySelector("#more");
// By chat id: the pane, its tab and badge, and the id of the last message read.
const views = new Map();
const joined = new Set();
let current;

function add(chat, state) {
  const pane = new Pane(chat, state, show);
  const badge = element("span", { className: "badge" });
  const tab = button("", chat.title, () => show(chat.id));
  tab.dataset.tab = pane.name;
  tab.append(badge);
  document.querySelector("#tabs").append(tab);
  document.querySelector("#panes").append(pane.node);
  views.set(chat.id, { pane, tab, badge, read: chat.messages.at(-1)?.id ?? 0 });
}

function show(id) {
  current = id;
  joined.add(id);
  arrange();
  views.get(id)?.pane.node.scrollIntoView({ inline: "nearest", block: "nearest" });
}

function arrange() {
  if (!views.has(current)) [current] = views.keys();
  const absent = [];
  for (const [id, view] of views) {
    const { chat, node, name } = view.pane;
    const hidden = LATECOMERS.includes(name) && !chat.started && !joined.has(id);
    if (hidden) absent.push(chat);
    node.hidden = view.tab.hidden = hidden;
    node.classList.toggle("current", id === current);
    view.tab.ariaCurrent = String(id === current);
    if (id === current) view.read = chat.messages.at(-1)?.id ?? 0;
    const unread = chat.messages.filter((message) => message.id > view.read);
    view.badge.textContent = unread.length || "";
  }
  more.hidden = !absent.length;
  more.textContent = `Add ${absent.map((chat) => chat.title).join(" and ")}`;
}

function draw(state) {
  for (const [id, { pane, tab }] of views) {
    if (state.chats.some((chat) => chat.id === id)) continue;
    pane.node.remove();
    tab.remove();
    views.delete(id);
  }
  for (const chat of state.chats) {
    if (!views.has(chat.id)) add(chat, state);
    views.get(chat.id).pane.update(chat, state.bot);
  }
  arrange();
}

more.onclick = () => {
  for (const id of views.keys()) joined.add(id);
  arrange();
};

document.querySelector("#demo").onclick = async ({ target }) => {
  const news = document.querySelector("#news");
  news.hidden = false;
  news.textContent = "Playing the first round…";
  target.disabled = true;
  try {
    const { name, loaded } = await post("demo", {});
    news.textContent = `${name} is ${loaded ? "in its second round" : "already here"}. Send /league in the group, or open Admin.`;
    target.hidden = true;
  } catch (error) {
    news.textContent = error.message;
  }
  target.disabled = false;
};

async function watch() {
  for await (const state of states()) {
    document.querySelector("#offline").hidden = Boolean(state);
    if (state) draw(state);
  }
}

watch();
