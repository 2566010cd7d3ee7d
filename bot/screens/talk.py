"""Table talk as it is shown, offered, confirmed and muted."""

from collections.abc import Callable, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from bot.models import Sitting
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, match_button
from bot.ui.screen import Screen, bold, grid, lines
from games.common import locales
from games.matches.models import Match, Seat
from games.matches.queries import cut
from games.players.models import Player
from games.players.spelling import told_apart
from games.talk import queries
from games.talk.models import Remark

MOST_LISTED = 30
# In `Sitting.talk`, beside the matches: what was said after an end, which any screen may show.
AFTERWARDS = "afterwards"


def unread(reader: Player) -> set[int]:
    """The matches with talk that they have yet to see."""
    talk = Sitting.objects.filter(player=reader).values_list("talk", flat=True).first() or {}
    remarks = queries.among([pk for pks in talk.values() for pk in pks], reader)
    current = Q(match__ended_at=None) | Q(pk__in=talk.get(AFTERWARDS, []))
    return set(remarks.filter(current).values_list("match", flat=True))


def told(match: Match, reader: Player, remarks: Sequence[Remark]) -> list[str]:
    return [
        "💬 " + locales.labelled(_speaker(each, match, reader), _inert(each.words))
        for each in remarks
    ]


def _speaker(remark: Remark, on_show: Match, reader: Player) -> str:
    if remark.speaker_id == reader.pk:
        return bold(_("You"))
    match = on_show if remark.match_id == on_show.pk else remark.match
    at = [seat.player_id for seat in match.seating].index(remark.speaker_id)
    name = bold(phrases.names(match)[at])
    # Without its number, which would make a reply to this message mean that match.
    return name if match is on_show else _("%s, after your match") % name


def _inert(text: str) -> str:
    # In a reply to this message, even "# 12" would name a match.
    return phrases.as_text(text.replace("# ", "#\N{WORD JOINER} "))


def named(match: Match, seats: Sequence[Seat]) -> str:
    """Not escaped."""
    names = phrases.plain_names(match, phrases.NAME_WIDTH)
    return locales.listed([names[match.seating.index(seat)] for seat in seats])


def sent(match: Match, seats: Sequence[Seat], escape: Callable[[str], str] = str) -> str:
    reached = [seat for seat in seats if seat.player.reach == Player.Reach.OPEN]
    lost = [seat for seat in seats if seat not in reached]
    sentences = (
        (_("💬 Sent to %(names)s in %(match)s."), reached),
        (_("I can't reach %(names)s just now. Your words wait at the table of %(match)s."), lost),
    )
    return " ".join(
        sentence % {"names": escape(named(match, whom)), "match": match}
        for sentence, whom in sentences
        if whom
    )


def offer(
    text: str, mark: str, tables: Sequence[tuple[Match, list[Seat]]], *, doubtful: bool
) -> Screen:
    why = _("A reply to your hand or a result goes straight to its table. /help has the commands.")
    if doubtful:
        why = _("I ask in case it was meant as a turn. For that, use your /hand.")
    said = lines(_("Nobody has seen “%s”. Shall I pass it on?") % _inert(text), why)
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
