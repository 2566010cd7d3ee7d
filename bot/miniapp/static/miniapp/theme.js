// Sets the pages' colours from Telegram's theme. People make their own themes, so each colour is
// moved towards black or white until what is written in it can be read.

/** @typedef {number[]} Colour Red, green and blue, to 255. */

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
const READABLE = 4.6;
// In the light and in the dark.
const SIGNALS = {
  good: ["#17663a", "#7fdba3"],
  bad: ["#a81d2a", "#ff9ea3"],
  gold: ["#8a5d00", "#f4c95d"],
};
const WASHES = { good: [40, 180, 100], bad: [235, 60, 70], gold: [250, 190, 30] };

/** @param {unknown} hex */
function read(hex) {
  if (typeof hex !== "string" || !/^#[0-9a-f]{6}$/i.test(hex)) return null;
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/** @param {Colour} colour */
function luminance(colour) {
  const [r, g, b] = colour
    .map((each) => each / 255)
    .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/**
 * As WCAG measures it.
 * @param {Colour} a
 * @param {Colour} b
 */
function contrast(a, b) {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {Colour} from @param {Colour} to @param {number} share */
const mix = (from, to, share) => from.map((each, n) => Math.round(each + (to[n] - each) * share));

/** @param {Colour} colour @param {Colour} towards @param {Colour[]} against */
function apart(colour, towards, against, least = READABLE) {
  for (let share = 0; share < 1; share += 0.02) {
    const tried = mix(colour, towards, share);
    if (against.every((each) => contrast(tried, each) >= least)) return tried;
  }
  return towards;
}

/**
 * Without a background, the browser's own light or dark stays.
 * @param {Record<string, unknown>} theme
 */
export function applyTheme(theme) {
  const given = read(theme.bg_color);
  if (!given) return;
  const dark = contrast(given, WHITE) > contrast(given, BLACK);
  const [near, far] = dark ? [BLACK, WHITE] : [WHITE, BLACK];
  const grounds = [given, read(theme.secondary_bg_color) ?? given]
    .map((each) => apart(each, near, [far], 12))
    .sort((a, b) => luminance(a) - luminance(b));
  let [page, panel] = grounds;
  if (contrast(page, panel) < 1.05) {
    if (dark) panel = mix(page, WHITE, 0.06);
    else page = mix(panel, BLACK, 0.05);
  }

  /** @type {Record<string, Colour>} */
  const colours = { page, panel, sunk: mix(dark ? panel : page, far, 0.07) };
  for (const [name, hue] of Object.entries(WASHES)) colours[`${name}-wash`] = mix(panel, hue, 0.15);
  const surfaces = Object.values(colours);
  /** @param {unknown} hex */
  const legible = (hex, least = READABLE) => apart(read(hex) ?? far, far, surfaces, least);
  for (const [name, pair] of Object.entries(SIGNALS)) colours[name] = legible(pair[Number(dark)]);
  Object.assign(colours, {
    line: mix(panel, far, 0.15),
    ink: legible(theme.text_color, 7),
    quiet: legible(theme.hint_color ?? "#808080"),
    link: legible(theme.link_color ?? "#2481cc"),
    accent: colours.bad,
    button: apart(read(theme.button_color) ?? [36, 129, 204], BLACK, [WHITE]),
  });

  const { style, dataset } = document.documentElement;
  for (const [name, colour] of Object.entries(colours))
    style.setProperty(`--${name}`, `rgb(${colour})`);
  style.colorScheme = dataset.scheme = dark ? "dark" : "light";
}
