/**
 * Strings among the children become text nodes, so nothing is ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick, main = false) {
  return element("button", { className: `app-button${main ? " app-main" : ""}`, onclick }, label);
}

/** A part of the page. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLElement} node @param {string} words */
export function label(node, words) {
  node.setAttribute("aria-label", words);
  node.title = words;
}

/**
 * Leaves the same words alone, which a screen reader would read again.
 * @param {HTMLElement} node @param {string} words
 */
export function write(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
