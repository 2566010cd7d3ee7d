"""What a challenge adds to a lobby, and the list of whose challenges one takes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, links, match_button
from bot.ui.screen import Rows, Screen, bold, grid, lines, paragraphs
from games.common import locales
from games.matches import challenges, circle, queries
from games.matches.models import Challenge, Match
from games.players.models import Player
from games.players.spelling import told_apart

MOST_OPPONENTS, MOST_CHALLENGERS, MOST_STOPPED = 4, 6, 50
NAME_WIDTH = 14
Answer = Challenge.Answer


def headline(match: Match, kept: Sequence[Challenge], reader: Player | None) -> str:
    name = phrases.person(kept[0].challenger)
    if match.rematch_of_id:
        return _("Rematch") if reader == kept[0].challenger else _("%s wants a rematch") % name
    if reader == kept[0].challenger:
        return _("Your challenge")
    return (_("%s challenges you") if reader else _("A challenge from %s")) % name


def roll(match: Match, kept: Sequence[Challenge], reader: Player | None) -> str:
    """Who sits, who is awaited and who has declined."""
    absent = [each for each in kept if each.answer != Answer.ACCEPTED]
    everyone = [*(seat.player for seat in match.seating), *absent]
    names = told_apart({n: str(each) for n, each in enumerate(everyone)})
    shown = [f"✅ {phrases.as_text(names[n])}" for n in range(len(match.seating))]
    for n, each in enumerate(absent, len(match.seating)):
        name = phrases.as_text(names[n])
        if each.answer == Answer.DECLINED:
            shown.append(_("❌ %s has declined") % name)
        else:
            shown.append(f"⏳ {name if reader or each.messaged else _mention(each, name)}")
    return lines(*shown)


def _mention(challenge: Challenge, name: str) -> str:
    """For those whom we may not write to, the group's message is the invitation."""
    if challenge.username:
        return f"@{challenge.username}"
    number = challenge.player.telegram_id if challenge.player else challenge.telegram_id
    return f'<a href="tg://user?id={number}">{name}</a>'


def need_the_link(kept: Sequence[Challenge]) -> list[Challenge]:
    return [each for each in kept if not (each.answer or each.messaged)]


def what_next(match: Match, kept: Sequence[Challenge], reader: Player | None) -> str:
    link = None
    if not match.group and match.seat_of(reader) and (unasked := need_the_link(kept)):
        names = locales.listed([phrases.person(each) for each in unasked])
        said = {"names": names, "link": links.invitation(match)}
        link = _("I can't write to %(names)s, so pass this link on: %(link)s") % said
    unknown = _unknown(kept) if match.group and reader in (None, match.opener) else None
    return lines(link, unknown, _("I deal as soon as everyone has answered."))


def _unknown(kept: Sequence[Challenge]) -> str | None:
    """It reads the same whether or not they use the bot elsewhere."""
    names = [f"@{each.username}" for each in kept if each.username and not each.player]
    if not names:
        return None
    text = _("I don't know %(names)s here yet. Check the spelling: if it is wrong, send %(cancel)s")
    return text % {"names": locales.listed(names), "cancel": f"/cancel@{links.username}"}


def answers(match: Match) -> list[Button]:
    return [
        match_button(_("Accept"), Action.JOIN, match),
        match_button(_("Decline"), Action.TURN_DOWN, match),
    ]


def declined(match: Match, challenge: Challenge, reader: Player) -> Screen:
    name = phrases.person(challenge.challenger)
    text = f"{bold(match.title)} · " + _("You have declined the challenge from %s.") % name
    if challenge.challenger_id in challenges.stopped_by(reader):
        return Screen(lines(text, _("They can't challenge you again. To undo that: /challenges")))
    label = _("Stop challenges from %s") % queries.cut(str(challenge.challenger), NAME_WIDTH)
    return Screen(text, [[match_button(label, Action.STOP, match)], [harmless()]])


def harmless() -> Button:
    """Lies where Accept or Decline was, so that a double tap neither leaves nor stops anyone."""
    return button(_("My matches"), Action.PAGE, "games")


def opponents(match: Match, kept: Sequence[Challenge]) -> Rows:
    """A button for each of the host's recent opponents who is not at the table."""
    asked = {*(each.player for each in kept), *(seat.player for seat in match.seating)}
    labels = _labels(circle.recent_opponents(match.opener, MOST_OPPONENTS))
    buttons = [
        match_button(f"⚔ {label}", Action.CHALLENGE, match, player.pk)
        for player, label in labels.items()
        if player not in asked
    ]
    return grid(buttons, 2)


def _labels(people: Mapping[Player, int]) -> dict[Player, str]:
    """Namesakes are told apart by username, or else by the number of a table."""
    names = {player: queries.cut(str(player), NAME_WIDTH) for player in people}
    times = Counter(name.casefold() for name in names.values())
    for player, name in names.items():
        if times[name.casefold()] > 1:
            mark = f"@{player.username}" if player.username else f"#{people[player]}"
            names[player] = f"{name} {mark}"
    return names


def challengers(player: Player) -> Screen:
    everyone, stopped = challenges.challengers(player), challenges.stopped_by(player)
    barred = [each for each in everyone if each.pk in stopped][:MOST_STOPPED]
    recent = [each for each in everyone if each.pk not in stopped and each.telegram_id]
    labels = _labels({each: everyone[each] for each in (*barred, *recent[:MOST_CHALLENGERS])})
    rows = [
        [button(_("Allow challenges from %s") % label, Action.CHALLENGER, each.pk, "allow")]
        if each in barred
        else [button(_("Stop challenges from %s") % label, Action.CHALLENGER, each.pk, "stop")]
        for each, label in labels.items()
    ]
    names = locales.listed([phrases.as_text(labels[each]) for each in barred])
    text = paragraphs(
        bold(_("Challenges")),
        _("People who share a group with you, or have played you, can challenge you here."),
        _("You take no challenges from %s.") % names if barred else None,
        _("Someone whom you stop is not told why they can't challenge you.")
        if rows
        else _("Once someone has, you can stop their challenges on this page."),
    )
    return Screen(text, [*rows, [button(_("Settings"), Action.PAGE, "settings")]])
