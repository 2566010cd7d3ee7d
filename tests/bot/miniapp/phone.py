"""Opens the app in a tab as a native Telegram client would, for one of a club's people."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from bot.playground.launch import init_data

THEMES = {
    "light": {
        "bg_color": "#ffffff",
        "secondary_bg_color": "#efeff3",
        "text_color": "#000000",
        "hint_color": "#999999",
        "link_color": "#2481cc",
        "button_color": "#2481cc",
    },
    "dark": {
        "bg_color": "#17212b",
        "secondary_bg_color": "#232e3c",
        "text_color": "#f5f5f5",
        "hint_color": "#708499",
        "link_color": "#6ab3f3",
        "button_color": "#5288c1",
    },
}
# It answers no request, as some real clients do not.
CLIENT = """
window.posted = [];
window.TelegramWebviewProxy = {postEvent: (name, data) => posted.push([name, JSON.parse(data)])};
"""

expect.set_options(timeout=30_000)


class Phone:
    def __init__(self, club, page, user, *, motion=False):
        self.club, self.page, self.user = club, page, user
        page.set_viewport_size({"width": 390, "height": 660})
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        page.add_init_script(CLIENT)

    def open(self, match=None, *, theme="light", language="en", data=None):
        """Returns once there is a heading: over a table, the list, or a refusal."""
        query = {"language": language} | ({"match": match.pk} if match else {})
        launch = {
            "tgWebAppData": data or init_data(self.club.telegram.token, self.user),
            "tgWebAppVersion": "8.0",
            "tgWebAppPlatform": "android",
            "tgWebAppThemeParams": json.dumps(THEMES[theme]),
        }
        self.page.goto("about:blank")  # a change of fragment alone would load nothing
        self.page.goto(f"{self.club.address}/app/?{urlencode(query)}#{urlencode(launch)}")
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()
        return self

    def receive(self, event, **data):
        """Telegram tells the app something, such as `back_button_pressed`."""
        self.page.evaluate("([n, d]) => Telegram.WebView.receiveEvent(n, d)", [event, data])

    def set_theme(self, theme):
        self.receive("theme_changed", theme_params=THEMES[theme])

    def posted(self, event):
        """The data of each such event that the app has sent to Telegram."""
        return [data for name, data in self.page.evaluate("posted") if name == event]

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def card(self, name):
        return self.stage.locator(f"[data-card={name}]")

    @property
    def title(self):
        """Whose turn it is."""
        return self.page.locator("#title")

    @property
    def stage(self):
        """What the game draws."""
        return self.page.locator("#stage")
