"""The way from the chat into the admin."""

from django.utils.translation import gettext as _

from bot.handlers.request import ChatRequest
from bot.ui.buttons import links
from bot.ui.screen import Screen, lines
from games.accounts import signing_in


def admin(request: ChatRequest) -> None:
    url = f"{links.site}/admin/enter/{signing_in.new_token(request.player)}/"
    text = _("This link signs you in once, within ten minutes. Keep it to yourself.")
    request.reply(Screen(lines(text, url)))
