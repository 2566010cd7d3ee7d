// Draws one message from its text and entities. What is tapped in it goes to its pane.
import { button, element } from "./dom.js";
import { time } from "./times.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};

export function drawMessage(node, message, pane) {
  node.className = `message ${message.service ? "service" : message.fromBot ? "bot" : "person"}`;
  if (message.service) return node.replaceChildren(message.text);

  const reply = button("reply", "↩\uFE0E", () => pane.replyTo(message));
  reply.ariaLabel = reply.title = "Reply";
  const href = `document/${pane.chat.id}/${message.id}`;
  const content = formatted(message.text, 0, message.text.length, [...message.entities], pane);
  const bubble = element(
    "div",
    { className: "bubble" },
    !pane.chat.private && element("b", { className: "sender" }, message.sender),
    message.quote && element("span", { className: "quote" }, ...quoted(message.quote)),
    message.document && element("a", { className: "document", href }, `📄 ${message.document}`),
    message.photo && photo(message, pane, node.querySelector(".photo img")),
    element("span", { className: "text" }, ...content),
    element("span", { className: "meta" }, reply, time(message.date, "t", pane.language)),
  );
  const rows = message.rows.map((row) =>
    element("div", { className: "row" }, ...row.map((key) => keyButton(key, message, pane))),
  );
  node.replaceChildren(bubble, ...rows);
}

export function quoted({ sender, text }) {
  return [element("b", {}, sender), " ", text];
}

// Its size is given, so nothing moves when it loads; the old image stays up until then.
function photo({ id, photo: { width, height, version } }, pane, old) {
  const src = `photo/${pane.chat.id}/${id}?v=${version}`;
  const image = Object.assign(old ?? element("img", { alt: "Photo" }), { width, height });
  if (image.getAttribute("src") !== src) image.src = src;
  return element("a", { className: "photo", href: src, target: "_blank" }, image);
}

function keyButton(key, message, pane) {
  const node = button(key.url || key.app ? "key link" : "key", key.text, async () => {
    if (key.url) return pane.follow(key.url);
    if (key.app) return pane.launch(key.app, node);
    if (!key.data) return pane.toast("The playground cannot open this kind of button.");
    node.ariaBusy = "true";
    await pane.tap(message, key.data);
    node.ariaBusy = "false";
  });
  node.title = key.text;
  return node;
}

// Entities come outermost first, placed in UTF-16 units as JavaScript's strings are.
function formatted(text, start, end, entities, pane) {
  const nodes = [];
  while (entities.length && entities[0].offset < end) {
    const entity = entities.shift();
    const from = Math.max(entity.offset, start);
    const to = Math.min(entity.offset + entity.length, end);
    const inner = formatted(text, from, to, entities, pane);
    nodes.push(text.slice(start, from), wrap(entity, text.slice(from, to), inner, pane));
    // A block ends its line by itself.
    start = /blockquote|pre/.test(entity.type) && text[to] === "\n" ? to + 1 : to;
  }
  return [...nodes, text.slice(start, end)];
}

function wrap(entity, text, children, pane) {
  const link = (href, act) => {
    const onclick = (event) => {
      event.preventDefault();
      act();
    };
    return element("a", { href, onclick }, ...children);
  };
  if (entity.type === "bot_command") return link("#", () => pane.command(text));
  if (entity.type === "url" || entity.type === "text_link") {
    const url = entity.url ?? text.replace(/^t\.me/, "https://t.me");
    return link(url, () => pane.follow(url));
  }
  if (entity.date_time_format) return time(entity.unix_time, entity.date_time_format, pane.language);
  const node = element(TAGS[entity.type] ?? "span", { className: entity.type }, ...children);
  if (entity.type === "spoiler" || entity.type === "expandable_blockquote") {
    node.onclick = () => node.classList.toggle("open");
  }
  return node;
}
