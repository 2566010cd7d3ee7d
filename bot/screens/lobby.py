"""A table waiting for its players."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.catalogue import PRESENTERS
from bot.screens import challenge, rules
from bot.ui import phrases, status
from bot.ui.buttons import Action, Button, links, match_button
from bot.ui.presenter import Dial
from bot.ui.screen import Rows, Screen, bold, lines, paragraphs
from games.catalogue import GAMES
from games.core.game import MAX_PLAYERS, MIN_PLAYERS, Level
from games.matches.models import Challenge, Match, Status
from games.matches.options import Timeouts
from games.players.models import Pace, Player


def lobby(match: Match, reader: Player | None, *, choosing: bool) -> Screen:
    kept = list(match.challenges.select_related("player", "challenger").order_by("pk"))
    own = next((each for each in kept if reader and each.player == reader), None)
    if reader and own and own.answer == Challenge.Answer.DECLINED:
        return challenge.declined(match, own, reader)
    heading = bold(match.title)
    if reader and match.group:
        heading = bold(f"{match.options.game.title} {phrases.title(match)}")
    if closed := _closed(match, kept, left=bool(reader and not own and not match.seat_of(reader))):
        watch = status.watch(match) if match.begun_at else None
        return Screen(lines(f"{heading} · {closed}", watch))
    choosing = choosing and reader in (None, match.opener)
    players = len(match.seating) + sum(not each.answer for each in kept)
    room = players < MAX_PLAYERS
    offered = challenge.opponents(match, kept) if room and reader == match.opener else []
    if kept:
        state, seats = challenge.headline(match, kept, reader), challenge.roll(match, kept, reader)
        what_next = challenge.what_next(match, kept, reader)
    else:
        state = ngettext(
            "%(seated)d of up to %(most)d player",
            "%(seated)d of up to %(most)d players",
            MAX_PLAYERS,
        ) % {"seated": players, "most": MAX_PLAYERS}
        seats = lines(*(f"{n}. {name}" for n, name in enumerate(phrases.names(match, None), 1)))
        what_next = _what_next(match)
    if offered and not match.league_name:
        what_next = lines(what_next, _("Tap a name to challenge someone you have played."))
    text = paragraphs(
        f"{heading} · {state}",
        seats,
        _("🏟 Rated in %s") % phrases.as_text(match.league_name) if match.league_name else None,
        rules.summary(match.options, players),
        _("Tap an option to change it.") if choosing else what_next,
    )
    first = _come_and_go(match, kept, reader)
    if choosing:
        # A group shares one message, so the others must still be able to come and go.
        return Screen(text, [*([first] if match.group else ()), *_options(match)])
    if reader not in (None, match.opener):
        return Screen(text, [first])
    return Screen(text, [first, *_for_the_host(match, offered, reserved=bool(kept))])


def _closed(match: Match, kept: Sequence[Challenge], *, left: bool) -> str | None:
    if match.begun_at:
        return _("The match has begun.")
    if match.status == Status.EXPIRED:
        return _("This table waited too long, and has closed.")
    if match.status == Status.LOBBY:
        return _("You have left this table.") if left else None
    if kept and all(each.answer == Challenge.Answer.DECLINED for each in kept):
        return _("The challenge was declined.")
    return _("This table is closed.")


def _what_next(match: Match) -> str:
    invite = None
    if len(match.seating) < MAX_PLAYERS and match.group:
        invite = _("Tap Join, or send /join@%s.") % links.username
    elif len(match.seating) < MAX_PLAYERS:
        invite = _("Pass this link to your friends: %s") % links.invitation(match)
    begin = _("%s begins the match when everyone is here.") % phrases.as_text(match.opener)
    return lines(invite, begin if len(match.seating) >= MIN_PLAYERS else None)


def _come_and_go(match: Match, kept: Sequence[Challenge], reader: Player | None) -> list[Button]:
    if kept and not match.seat_of(reader):
        return challenge.answers(match)
    leave = match_button(_("Leave"), Action.LEAVE, match)
    if kept and (match.group or not challenge.need_the_link(kept)):
        return [challenge.harmless(), leave]
    if match.group:
        return [match_button(_("Join"), Action.JOIN, match), leave]
    text = _("Play %s with me!") % match.options.game.title
    return [Button(_("Invite"), url=links.share(links.invitation(match), text)), leave]


def _for_the_host(match: Match, opponents: Rows, *, reserved: bool) -> Rows:
    options = match_button(_("Options"), Action.OPTIONS, match, "show")
    # Translators: A button: to deal the cards.
    begin = match_button(_("Begin"), Action.BEGIN, match)
    if match.league_name:
        return [[begin]]
    if reserved:
        return [*opponents, [options, begin] if len(match.seating) >= MIN_PLAYERS else [options]]
    room = len(match.seating) < MAX_PLAYERS
    computers = [[_add_computer(match, level) for level in Level]] if room else []
    return [*opponents, *computers, [options, begin]]


def _add_computer(match: Match, level: Level) -> Button:
    seated = sum(seat.player.level == level for seat in match.seating)
    return match_button(f"+{Player(level=level)}", Action.ADD_COMPUTER, match, level, seated)


def _options(match: Match) -> Rows:
    options = match.options
    games = {name: game.title for name, game in GAMES.items() if not game.missing_extra()}
    timeouts = {Timeouts.CLAIM: _("claimed by an opponent"), Timeouts.AUTO: _("automatic")}
    dials = [
        *PRESENTERS[match.game].dials(options.rules),
        Dial(_("Pace: %s"), "pace", options.pace, {pace: str(pace.label) for pace in Pace}),
    ]
    if match.timing.bank:
        dials.append(Dial(_("Time-outs: %s"), "timeouts", options.timeouts, timeouts))
    if len(games) > 1:
        dials.append(Dial(_("Game: %s"), "game", match.game, games))
    rows = [_dial(match, dial) for dial in dials]
    if match.people != match.seating:
        rows.append(match_button(_("Remove the computers"), Action.NO_COMPUTERS, match))
    cancel = match_button(_("Cancel the table"), Action.CANCEL_TABLE, match)
    # Translators: A button that closes the options.
    done = match_button(_("Done"), Action.OPTIONS, match, "hide")
    # Done lies where Options was, so that a double tap cannot cancel the table.
    return [*([row] for row in rows), [done, cancel]]


def _dial(match: Match, dial: Dial) -> Button:
    # The button names the value that it sets, so a double tap does not skip one.
    values = [*dial.names]
    after = values[(values.index(dial.now) + 1) % len(values)] if dial.now in values else values[0]
    label = dial.label % dial.names.get(dial.now, dial.now)
    return match_button(label, Action.OPTION, match, f"{dial.key}={after}")
