"""Turns a notice into a message, or into nothing when time has made it needless."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone, translation

from bot.catalogue import PRESENTERS
from bot.delivery import panels
from bot.delivery.outgoing import Outgoing
from bot.models import Panel
from bot.screens import events, games, league_tables, lobby, menus, review, settings
from bot.screens import league as league_screens
from bot.ui import results, status
from bot.ui.composing import Composing
from bot.ui.screen import Screen, lines
from games.accounts.queries import personal_data
from games.leagues.models import Act, League
from games.matches import queries
from games.matches.models import Match, Status
from games.notices.models import Kind, Notice
from games.players.models import Group, Player
from games.players.services import find_group, find_player


def write(notice: Notice, match: Match | None = None, old: Panel | None = None) -> Outgoing | None:
    """`old` is the hand or table that the notice is about, if the chat has one."""
    if notice.kind == Kind.REPLY:
        how = {key: notice.data.get(key) for key in ("edit", "reply_to")}
        topic = None if notice.data.get("general") else notice.data.get("topic")
        return Outgoing(notice, Screen.from_json(notice.data["screen"]), topic=topic, **how)
    reader = _reader(notice.address, match)
    if reader is None:
        return None
    player = reader if isinstance(reader, Player) else None
    pictures = reader.pictures and not notice.data.get("plain")
    with translation.override(reader.speaks):
        outgoing = _message(notice, match, old, player, pictures)
    if outgoing:
        outgoing.reader, outgoing.language, outgoing.replaces = reader, reader.speaks, old
        if player and player.quiet_hours and timezone.now() in player.quiet_hours:
            outgoing.silent = True
        if notice.data.get("general"):
            outgoing.topic = None
    return outgoing


def _reader(address: int, match: Match | None) -> Player | Group | None:
    """Most readers have been loaded with their match."""
    known = [match.group, *(seat.player for seat in match.seating)] if match else []
    reader = next((each for each in known if each and each.telegram_id == address), None)
    return reader or (find_player if address > 0 else find_group)(address)


def _message(
    notice: Notice, match: Match | None, old: Panel | None, player: Player | None, pictures: bool
) -> Outgoing | None:
    if notice.kind == Kind.MENU:
        return Outgoing(notice, None, menu=menus.private() if player else menus.group())
    if notice.data.keys() & {"league", "act"}:
        return _of_league(notice, player)
    if match is None:
        assert player is not None
        return _personal(notice, player)
    if outgoing := _of_match(notice, match, old, player, pictures):
        outgoing.topic = None if player else match.topic
        if not outgoing.edit:
            outgoing.photo = bool(pictures and outgoing.screen and outgoing.screen.picture)
        if outgoing.panel:
            outgoing.panel.photo = outgoing.photo
    return outgoing


def _personal(notice: Notice, player: Player) -> Outgoing | None:
    if notice.kind == Kind.MY_DATA:
        data = personal_data(player)
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        return Outgoing(notice, settings.my_data(), document=("red7-my-data.json", text.encode()))
    if notice.kind == Kind.REMINDER:
        reminder = games.reminder(player)
        return Outgoing(notice, reminder) if reminder else None
    return Outgoing(notice, Screen(lines(events.by_operator(notice.kind, player))))


def _of_match(
    notice: Notice, match: Match, old: Panel | None, player: Player | None, pictures: bool
) -> Outgoing | None:
    data, presenter = notice.data, PRESENTERS[match.game]
    match notice.kind, player:
        case Kind.HAND, Player() as holder:
            return _hand(notice, match, old, holder)
        case Kind.TABLE, _:
            return _table(notice, match, old, player, pictures)
        case Kind.REVIEW, _ if seat := match.seat_of(player):
            return Outgoing(notice, review.review(match, seat))
        case Kind.TIDY, _:
            left = None if data["delete"] else events.moved(match)
            return Outgoing(notice, left, data["message"], data["photo"])
        case Kind.RESULT, _:
            ended = queries.table(match, player, data["round"])
            result = presenter.result(ended, last=data["last"])
            return Outgoing(notice, result, silent=not data["last"])
        case Kind.OUT, _ if data["step"].startswith("resign"):
            return Outgoing(notice, results.taken_out(match, data["cause"]))
        case Kind.OUT, _:
            before = queries.table(match, player, data["round"], data["until"])
            return Outgoing(notice, presenter.given_up(before, data["step"], data["cause"]))
    screen = events.event(Kind(notice.kind), match, player, data)
    return Outgoing(notice, screen) if screen else None


def _table(
    notice: Notice, match: Match, old: Panel | None, player: Player | None, pictures: bool
) -> Outgoing | None:
    panel = Panel(chat=notice.address, match=match, kind=Kind.TABLE)
    if match.begun_at is None or player:
        screen = lobby.lobby(match, player, choosing=notice.data.get("choosing", False))
        current = match.status == Status.LOBBY and (not player or bool(match.seat_of(player)))
    else:
        seen = queries.table(match)
        screen, panel.round = PRESENTERS[match.game].table(seen), seen.round
        current = match.status == Status.RUNNING
    asked = notice.data.get("fresh", False)
    if not current and not asked:
        return Outgoing(notice, screen, old.message_id, old.photo, panel=panel) if old else None
    # A new round's table belongs below the last round's result.
    same_form = old and old.photo == bool(pictures and screen.picture)
    stays = old and same_form and not asked and old.round in (0, panel.round)
    if old and stays and (panels.in_sight(old) or notice.data.get("tapped")):
        return Outgoing(notice, screen, old.message_id, old.photo, panel=panel)
    return Outgoing(notice, screen, panel=panel, silent=player is None and bool(panel.round or old))


def _hand(notice: Notice, match: Match, old: Panel | None, player: Player) -> Outgoing | None:
    seat, data = match.seat_of(player), notice.data
    if seat is None:
        return None  # A substitute has taken the seat since.
    panel = Panel(chat=notice.address, match=match, kind=Kind.HAND)
    if match.status != Status.RUNNING or seat.resigned:
        screen = status.closed(match, seat)
        if old and old.turn_step is not None:
            return Outgoing(notice, screen, old.message_id, old.photo, panel=panel)
        return None
    seen = queries.table(match, player)
    composing = Composing(**data["composing"]) if "composing" in data else None
    current = composing if composing and composing.step_count == match.step_count else None
    screen, panel.round = PRESENTERS[match.game].hand(seen, current), seen.round
    panel.turn_step = match.turn_step if match.mover_id == player.pk else None
    # Edits do not notify, so a new turn is always a new message.
    new_turn = panel.turn_step is not None and (old is None or old.turn_step != panel.turn_step)
    if old is None or new_turn or data.get("fresh") or old.round != panel.round:
        first_deal = old is None and not match.step_count
        return Outgoing(notice, screen, panel=panel, silent=not new_turn and not first_deal)
    if panels.in_sight(old):
        return Outgoing(notice, screen, old.message_id, old.photo, panel=panel)
    return Outgoing(notice, screen, panel=panel, silent=True)


def _of_league(notice: Notice, player: Player | None) -> Outgoing | None:
    data = notice.data
    if "league" not in data:
        return Outgoing(notice, league_tables.operators_act(Act.objects.get(pk=data["act"])))
    league = League.objects.get(pk=data["league"])
    if notice.kind == Kind.LEAGUE_CARD:
        # A card that has been deleted, or has become another screen, is not posted again.
        stands = league.card and league.card == data.get("edit")
        return Outgoing(notice, league_screens.card(league, None), league.card) if stands else None
    if notice.kind == Kind.DIGEST:
        screen = league_tables.digest(league, data, player)
    else:
        screen = league_tables.act(league.acts.get(pk=data["act"]))
    only_results = notice.kind == Kind.DIGEST and not data.keys() & {"opened", "finished"}
    return Outgoing(notice, screen, topic=None if player else league.topic, silent=only_results)
