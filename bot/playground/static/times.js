import { element } from "./dom.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
// The letters of a tg-time format.
const PARTS = {
  w: { weekday: "long" },
  d: { day: "numeric", month: "numeric", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};

function relative(date, language) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
}

// In the language of the reader's Telegram, which the browser need not share.
export function time(unix, format, language) {
  const date = new Date(unix * 1000);
  const node = element("time", { dateTime: date.toISOString(), lang: language });
  node.title = date.toLocaleString(language);
  if (format === "r") {
    node.className = "relative";
    node.textContent = relative(date, language);
  } else {
    const options = Object.assign({}, ...[...format].map((letter) => PARTS[letter]));
    node.textContent = date.toLocaleString(language, options);
  }
  return node;
}

setInterval(() => {
  for (const node of document.querySelectorAll("time.relative")) {
    const text = relative(new Date(node.dateTime), node.lang);
    if (node.textContent !== text) node.textContent = text;
  }
}, 1000);
