"""The command menus that Telegram shows beside the message box."""

from django.utils.translation import gettext as _

Menu = list[tuple[str, str]]


def private() -> Menu:
    return [
        ("hand", _("Show my hand")),
        ("games", _("List my matches")),
        ("new", _("Open a table and invite friends")),
        ("practice", _("Play the computer")),
        ("puzzle", _("Today's puzzle")),
        ("tutorial", _("Learn in two minutes")),
        ("settings", _("Language, time zone, vacation")),
        ("help", _("All that I can do")),
    ]


def group() -> Menu:
    return [
        # Translators: To start a new match that others can join.
        ("new", _("Open a table")),
        ("join", _("Take a seat")),
        ("begin", _("Begin the match")),
        ("table", _("Show the table")),
        ("standings", _("Who is ahead")),
        ("league", _("This group's league")),
        ("help", _("All that I can do")),
    ]
