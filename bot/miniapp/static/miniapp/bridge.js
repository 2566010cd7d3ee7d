// Talks to the Telegram client. A request may go unanswered, so nothing here waits for one.
/** @import { Haptic } from "./types.js" */

// The fragment reaches no server, and a reload needs it, so it stays where Telegram put it.
const launch = new URLSearchParams(location.hash.slice(1));
const client = /** @type {any} */ (window);
const framed = window.parent !== window;
/** @type {Map<string, (data: any) => void>} */
const listeners = new Map();

export const initData = launch.get("tgWebAppData") ?? "";
export const launchTheme = parsed(launch.get("tgWebAppThemeParams"));

/** @param {unknown} json */
function parsed(json) {
  try {
    return JSON.parse(String(json)) ?? {};
  } catch {
    return {};
  }
}

/** Clients ignore what they do not know. @param {string} eventType */
function post(eventType, eventData = {}) {
  if (client.TelegramWebviewProxy) {
    client.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (framed) {
    // The page's policy says who may frame it, and nothing private goes this way.
    window.parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

/** @param {string} name @param {unknown} data */
function receiveEvent(name, data) {
  listeners.get(name)?.(data || {});
}

/** @param {string} name @param {(data: any) => void} listener */
export function on(name, listener) {
  listeners.set(name, listener);
}

export function start() {
  client.Telegram = { WebView: { receiveEvent } };
  client.TelegramGameProxy = { receiveEvent };
  client.TelegramGameProxy_receiveEvent = receiveEvent;
  addEventListener("message", ({ source, data }) => {
    const { eventType, eventData } = parsed(data);
    if (framed && source === window.parent) receiveEvent(eventType, eventData);
  });
  on("reload_iframe", () => {
    post("iframe_will_reload");
    location.reload();
  });
  followViewport();

  if (framed) post("iframe_ready", { reload_supported: true });
  post("web_app_ready");
  post("web_app_expand");
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  for (const what of ["theme", "viewport", "safe_area", "content_safe_area"]) {
    post(`web_app_request_${what}`);
  }
}

function followViewport() {
  const { style } = document.documentElement;
  on("viewport_changed", ({ height, is_state_stable }) => {
    if (is_state_stable && height > 0) style.setProperty("--viewport", `${height}px`);
  });
  for (const area of ["safe_area", "content_safe_area"]) {
    on(`${area}_changed`, (insets) => {
      for (const side of ["top", "right", "bottom", "left"]) {
        style.setProperty(`--${area}-${side}`, `${Number(insets[side]) || 0}px`);
      }
    });
  }
}

/** @type {boolean | undefined} */
let backShown;

/** @param {boolean} shown */
export function showBack(shown) {
  if (shown !== backShown) post("web_app_setup_back_button", { is_visible: shown });
  backShown = shown;
}

/** @param {Haptic} kind */
export function haptic(kind) {
  post(
    "web_app_trigger_haptic_feedback",
    kind === "select"
      ? { type: "selection_change" }
      : { type: "notification", notification_type: kind },
  );
}

export const close = () => post("web_app_close");
