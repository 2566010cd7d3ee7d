// Tells the server when the player stops looking, so that their chat takes over again.
/** @import { Connection } from "./connection.js" */
import { on } from "./bridge.js";
import { request } from "./connection.js";

const IDLE_MS = 3 * 60 * 1000;

/**
 * @param {Connection} connection
 * @param {{match: number | undefined, catchUp: () => void}} sitting
 */
export function followPresence(connection, sitting) {
  let touched = Date.now();
  let timer = setTimeout(leave, IDLE_MS);

  function leave() {
    clearTimeout(timer);
    const idle = Math.max(Math.floor((Date.now() - touched) / 1000), 0);
    if (connection.present) request("leave", { match: sitting.match, idle });
    connection.present = false;
    connection.watch();
  }

  function touch() {
    touched = Date.now();
    clearTimeout(timer);
    timer = setTimeout(leave, IDLE_MS);
    if (connection.present) return;
    connection.present = connection.visible = true;
    sitting.catchUp();
  }

  /** @param {boolean} visible */
  function see(visible) {
    connection.visible = visible;
    if (visible) touch();
    else leave();
  }

  // As the finger lifts, or catching up could redraw what is under it. A screen reader only clicks.
  for (const name of ["pointerup", "pointercancel", "click", "keydown"]) {
    addEventListener(name, touch, true);
  }
  addEventListener("pagehide", () => see(false));
  document.addEventListener("visibilitychange", () => see(!document.hidden));
  on("visibility_changed", ({ is_visible }) => see(Boolean(is_visible)));
}
