// Opens a Mini App over a chat, and answers it as Telegram Web does.

const THEMES = {
  light: {
    bg_color: "#ffffff",
    secondary_bg_color: "#f4f4f5",
    text_color: "#000000",
    hint_color: "#707579",
    link_color: "#00488f",
    button_color: "#3390ec",
    button_text_color: "#ffffff",
  },
  dark: {
    bg_color: "#212121",
    secondary_bg_color: "#181818",
    text_color: "#ffffff",
    hint_color: "#aaaaaa",
    link_color: "#8774e1",
    button_color: "#8774e1",
    button_text_color: "#ffffff",
  },
};
const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

export function openApp(pane, url, data, opener) {
  const node = document.querySelector("#app").content.firstElementChild.cloneNode(true);
  const [frame, back, theme] = ["iframe", ".back", ".theme"].map((each) =>
    node.querySelector(each),
  );
  const { origin } = new URL(url);
  const covered = [...pane.node.children];
  let scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  let shown = true;

  function send(eventType, eventData) {
    frame.contentWindow.postMessage(JSON.stringify({ eventType, eventData }), origin);
  }

  const sendTheme = () => send("theme_changed", { theme_params: THEMES[scheme] });

  function paint() {
    node.style.colorScheme = scheme;
    theme.ariaPressed = String(scheme === "dark");
  }

  function close() {
    removeEventListener("message", receive);
    sight.disconnect();
    node.remove();
    for (const each of covered) each.inert = false;
    (opener.isConnected ? opener : pane.input).focus();
  }

  // A request for the viewport goes unanswered, as it can in Telegram Web.
  const answers = new Map(
    Object.entries({
      web_app_close: close,
      web_app_request_theme: sendTheme,
      web_app_request_safe_area: () => send("safe_area_changed", NO_INSETS),
      web_app_request_content_safe_area: () => send("content_safe_area_changed", NO_INSETS),
      web_app_setup_back_button: ({ is_visible }) => (back.hidden = !is_visible),
      iframe_ready: () => (back.hidden = true),
    }),
  );

  function receive(event) {
    if (event.source !== frame.contentWindow || event.origin !== origin) return;
    const { eventType, eventData } = JSON.parse(event.data);
    answers.get(eventType)?.(eventData || {});
  }

  // On a narrow page, going to another chat is like minimising the app.
  const sight = new ResizeObserver(() => {
    if (shown !== node.clientWidth > 0)
      send("visibility_changed", { is_visible: (shown = !shown) });
  });

  back.onclick = () => send("back_button_pressed");
  node.querySelector(".reload").onclick = () => send("reload_iframe");
  node.querySelector(".close").onclick = close;
  theme.onclick = () => {
    scheme = scheme === "dark" ? "light" : "dark";
    paint();
    sendTheme();
  };

  const launch = {
    tgWebAppData: data,
    tgWebAppVersion: "8.0",
    tgWebAppPlatform: "web",
    tgWebAppThemeParams: JSON.stringify(THEMES[scheme]),
  };
  const pairs = Object.entries(launch).map(
    ([name, value]) => `${name}=${encodeURIComponent(value)}`,
  );
  frame.src = `${url}#${pairs.join("&")}`;
  frame.title = node.ariaLabel = `${pane.bot.name} for ${pane.actor.name}`;
  node.querySelector("h2").textContent = pane.bot.name;
  paint();
  addEventListener("message", receive);
  for (const each of covered) each.inert = true;
  pane.node.append(node);
  node.scrollIntoView({ inline: "nearest", block: "nearest" });
  sight.observe(node);
  frame.focus();
}
