"""Table talk as it is shown, offered, confirmed and muted."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, match_button
from bot.ui.screen import Screen, bold, grid, lines
from games.matches.models import Match, Seat
from games.matches.queries import cut
from games.players.models import Player
from games.players.spelling import told_apart
from games.talk import queries
from games.talk.models import Remark

MOST_LISTED = 30


def told(match: Match, reader: Player, remarks: Sequence[Remark]) -> list[str]:
    if not remarks:
        return []
    names = dict(zip((seat.player_id for seat in match.seating), phrases.names(match), strict=True))
    names[reader.pk] = _("You")
    return [f"💬 {bold(names[each.speaker_id])}: {_inert(each.words)}" for each in remarks]


def _inert(text: str) -> str:
    # In a reply to this message, even "# 12" would name a match.
    return phrases.as_text(text.replace("# ", "#\N{WORD JOINER} "))


def named(match: Match, seats: Sequence[Seat]) -> str:
    """Not escaped."""
    names = phrases.plain_names(match, phrases.NAME_WIDTH)
    return phrases.listed([names[match.seating.index(seat)] for seat in seats])


def sent(names: str, match: Match) -> str:
    return _("💬 Sent to %(names)s in %(match)s.") % {"names": names, "match": match}


def offer(text: str, mark: str, tables: Sequence[tuple[Match, list[Seat]]]) -> Screen:
    said = lines(
        _("Nobody has seen “%s”. Shall I pass it on?") % _inert(text),
        _("A reply to your hand or a result goes straight to its table. /help has the commands."),
    )
    rows = []
    for match, seats in tables:
        whom = {"names": cut(named(match, seats), 24), "match": match}
        label = _("💬 To %(names)s in %(match)s") % whom
        rows.append([match_button(label, Action.SEND, match, "", mark)])
    return Screen(said, rows)


def mute_button() -> Button:
    return button(_("🔇 Mute…"), Action.MUTE)


def mutes(reader: Player) -> Screen:
    muted = queries.muted(reader)
    back = button(_("‹ Settings"), Action.PAGE, "settings")
    if None in muted:
        text = lines(bold(_("Table talk")), _("You have muted all table talk."))
        return Screen(text, [[button(_("Show table talk"), Action.MUTE, "all", "off")], [back]])
    speakers = queries.speakers(reader)
    listed = [each for at, each in enumerate(speakers) if at < MOST_LISTED or each.pk in muted]
    names = told_apart({each.pk: cut(str(each), 14) for each in listed[: 3 * MOST_LISTED]})
    people = [
        button(_("Unmute %s") % name, Action.MUTE, pk, "off")
        if pk in muted
        else button(_("Mute %s") % name, Action.MUTE, pk, "on")
        for pk, name in names.items()
    ]
    text = lines(
        bold(_("Table talk")), _("You see nothing from someone you mute, and they are not told.")
    )
    return Screen(text, [*grid(people, 2), [button(_("Mute all"), Action.MUTE, "all", "on"), back]])
