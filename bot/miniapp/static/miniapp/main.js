import * as bridge from "./bridge.js";
import { shut } from "./cover.js";
import { followPresence } from "./presence.js";
import { Sitting } from "./sitting.js";
import { applyTheme } from "./theme.js";
import { text } from "./wording.js";

applyTheme(bridge.launchTheme);
bridge.on("theme_changed", ({ theme_params }) => applyTheme(theme_params ?? {}));
bridge.start();

if (bridge.initData) {
  const named = new URLSearchParams(location.search).get("match") ?? "";
  const sitting = new Sitting(/^\d{1,15}$/.test(named) ? Number(named) : undefined);
  bridge.on("back_button_pressed", () => sitting.back());
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    if (!document.querySelector("dialog[open]")) sitting.back(); // which closes by itself
  });
  followPresence(sitting.connection, sitting);
  sitting.catchUp();
} else {
  shut(text("outside"), false);
}
