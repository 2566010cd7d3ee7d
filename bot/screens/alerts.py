"""What an operator is told of a trouble, and of its end."""

import html
from datetime import timedelta

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from bot.models import Alert
from bot.ui import phrases
from bot.ui.screen import Screen, paragraphs
from games.core.reading import Json

Topic = Alert.Topic


def screen(said: Json) -> Screen:
    if said.get("over"):
        return Screen(f"✅ {_over(said)}")
    # In English, as the log and `doctor` have it.
    detail = ": ".join(filter(None, map(said.get, ("folder", "work", "cause"))))
    return Screen(paragraphs(f"⚠️ {_begun(said)}", _code(detail) if detail else None))


def _begun(said: Json) -> str:
    names = {"doctor": _code("red7 doctor"), "setting": _code("RED7_BACKUPS")}
    match said["topic"]:
        case Topic.BACKUPS:
            text = _(
                "The daily backup is failing. Make room in its folder and let me write there, "
                "or choose another with %(setting)s. I keep the last good one, and keep trying."
            )
        case Topic.DISK:
            names["room"] = filesizeformat(said["free"])
            text = _(
                "My server's disk is filling up, with %(room)s left. Delete what you can spare, "
                "or enlarge it. Play stops when it is full."
            )
        case Topic.SET_ASIDE:
            text = _(
                "I have set aside a message that I could not handle or send, so a player may be "
                "waiting. Send /admin: its front page leads to the cause, and lets you try again."
            )
        case Topic.OUTAGE:
            text = _(
                "Players' messages are not reaching me, so their clocks stand still. "
                "Run %(doctor)s on the server: it says what to mend."
            )
        case _:
            text = _(
                "Some of my work keeps failing, and I keep trying. Run %(doctor)s on the server. "
                "If that does not help, send this message and the log to whoever maintains me."
            )
    return text % names


def _over(said: Json) -> str:
    match said["topic"]:
        case Topic.BACKUPS:
            return _("The daily backup works again.")
        case Topic.DISK:
            return _("My server's disk has room again.")
        case Topic.SET_ASIDE:
            return _("No message is set aside any more.")
        case Topic.OUTAGE:
            length = phrases.duration(timedelta(seconds=said["seconds"]))
            return _(
                "I am back after an outage of %(length)s. Nobody's clock ran meanwhile. "
                "If you did not stop me, check the server and its network."
            ) % {"length": length}
    return _("The error has stopped: %(work)s") % {"work": _code(said["work"])}


def _code(text: str) -> str:
    return f"<code>{html.escape(text, quote=False)}</code>"
