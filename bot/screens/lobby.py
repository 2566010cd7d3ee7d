"""A table waiting for its players."""

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.screens import rules
from bot.ui import phrases, status
from bot.ui.buttons import Action, Button, links, match_button
from bot.ui.presenter import Dial
from bot.ui.screen import Rows, Screen, bold, lines, paragraphs
from games.catalogue import GAMES
from games.core.game import MAX_PLAYERS, MIN_PLAYERS, Level
from games.matches.models import Match, Status
from games.matches.options import Timeouts
from games.players.models import Pace, Player


def lobby(match: Match, reader: Player | None, *, choosing: bool) -> Screen:
    heading = bold(match.title)
    if closed := _closed(match, reader):
        watch = status.watch(match) if match.begun_at else None
        return Screen(lines(f"{heading} · {closed}", watch))
    choosing = choosing and reader in (None, match.opener)
    names = phrases.names(match, None)
    seats = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    text = paragraphs(
        f"{heading} · "
        + _("%(seated)d of up to %(most)d players") % {"seated": len(seats), "most": MAX_PLAYERS},
        lines(*seats),
        _("🏟 Rated in %s") % phrases.as_text(match.league_name) if match.league_name else None,
        rules.summary(match.options, len(seats)),
        _("Tap an option to change it.") if choosing else _what_next(match),
    )
    rows = _buttons(match, reader)
    if choosing:
        # A group shares one message, so the others must still be able to come and go.
        rows = [*(rows[:1] if match.group else ()), *_options(match)]
    return Screen(text, rows)


def _closed(match: Match, reader: Player | None) -> str | None:
    if match.begun_at:
        return _("The match has begun.")
    if match.status == Status.EXPIRED:
        return _("This table waited too long, and has closed.")
    if match.status != Status.LOBBY:
        return _("This table is closed.")
    return _("You have left this table.") if reader and not match.seat_of(reader) else None


def _what_next(match: Match) -> str:
    invite = None
    if len(match.seating) < MAX_PLAYERS and match.group:
        invite = _("Tap Join, or send /join@%s.") % links.username
    elif len(match.seating) < MAX_PLAYERS:
        invite = _("Pass this link to your friends: %s") % links.invitation(match)
    begin = _("%s begins the match when everyone is here.") % phrases.as_text(match.opener)
    return lines(invite, begin if len(match.seating) >= MIN_PLAYERS else None)


def _buttons(match: Match, reader: Player | None) -> Rows:
    if match.group:
        first = match_button(_("Join"), Action.JOIN, match)
    else:
        text = _("Play %s with me!") % match.options.game.title
        first = Button(_("Invite"), url=links.share(links.invitation(match), text))
    rows = [[first, match_button(_("Leave"), Action.LEAVE, match)]]
    if reader in (None, match.opener):
        options = match_button(_("Options"), Action.OPTIONS, match, "show")
        begin = match_button(_("Begin"), Action.BEGIN, match)
        if not match.league_name and len(match.seating) < MAX_PLAYERS:
            rows.append([_add_computer(match, level) for level in Level])
        rows.append([begin] if match.league_name else [options, begin])
    return rows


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
    done = match_button(_("Done"), Action.OPTIONS, match, "hide")
    # Done lies where Options was, so that a double tap cannot cancel the table.
    return [*([row] for row in rows), [done, cancel]]


def _dial(match: Match, dial: Dial) -> Button:
    # The button names the value that it sets, so a double tap does not skip one.
    values = [*dial.names]
    after = values[(values.index(dial.now) + 1) % len(values)] if dial.now in values else values[0]
    label = dial.label % dial.names.get(dial.now, dial.now)
    return match_button(label, Action.OPTION, match, f"{dial.key}={after}")
