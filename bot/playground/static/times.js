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
const relativeFormat = new Intl.RelativeTimeFormat("en");

function relative(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return relativeFormat.format(Math.round(seconds / size), unit);
}

export function time(unix, format) {
  const date = new Date(unix * 1000);
  const node = element("time", { dateTime: date.toISOString(), title: date.toLocaleString() });
  if (format === "r") {
    node.className = "relative";
    node.textContent = relative(date);
  } else {
    const options = Object.assign({}, ...[...format].map((letter) => PARTS[letter]));
    node.textContent = date.toLocaleString([], options);
  }
  return node;
}

setInterval(() => {
  for (const node of document.querySelectorAll("time.relative")) {
    const text = relative(new Date(node.dateTime));
    if (node.textContent !== text) node.textContent = text;
  }
}, 1000);
