"""Turns a notice into a message, or into nothing when time has made it needless."""

from django.utils import timezone, translation

from bot import personal_data
from bot.catalogue import PRESENTERS
from bot.delivery import invitations, league_news, organising, panels
from bot.delivery.outgoing import Outgoing
from bot.delivery.sitting import asides, calls, sound
from bot.models import Panel, Sitting
from bot.screens import (
    alerts,
    company,
    events,
    exercises,
    games,
    group_standings,
    lobby,
    menus,
    moments,
    onward,
    review,
    settings,
)
from bot.screens.leagues import standings
from bot.ui import league_result, results
from bot.ui.screen import Screen, lines, paragraphs
from games.leagues.models import Season
from games.matches import queries
from games.matches.models import Match, Status
from games.notices.models import Kind, Notice
from games.players.models import Group, Player
from games.players.services import find_group, find_player

# These ring though a turn has rung before.
INSISTENT = (Kind.REMINDER, Kind.NUDGE, Kind.CALL, Kind.OVERDUE)


def write(
    notice: Notice, match: Match | None, old: Panel | None, sitting: Sitting | None
) -> Outgoing | None:
    """`old` is the table that the notice is about, if the chat has one."""
    data = notice.data
    if notice.kind == Kind.REPLY:
        how = {key: data.get(key) for key in ("edit", "reply_to")}
        topic = None if data.get("general") else data.get("topic")
        screen = Screen.from_json(data["screen"])
        return Outgoing(notice, screen, topic=topic, silent=notice.address > 0, **how)
    if notice.kind == Kind.TIDY and (data["delete"] or match is None):
        bare = None if data["delete"] else Screen("")
        return Outgoing(notice, bare, data["message"], only_buttons=True)
    reader = _reader(notice.address, match)
    if reader is None:
        return None
    player = reader if isinstance(reader, Player) else None
    pictures = reader.pictures and not data.get("plain")
    with translation.override(reader.speaks), timezone.override(league_news.zone(notice)):
        outgoing = _by_kind(notice, match, old, sitting, reader, pictures)
    if outgoing:
        outgoing.reader, outgoing.language, outgoing.replaces = reader, reader.speaks, old
        if player and sitting and (player.in_app or not _may_ring(outgoing, player, sitting)):
            outgoing.silent = True
        if notice.kind == Kind.REMINDER and sitting and sitting.reminder:
            outgoing.outdates = [panels.deletion(sitting.chat, sitting.reminder)]
        if data.get("general"):
            outgoing.topic = None
    return outgoing


def _by_kind(
    notice: Notice,
    match: Match | None,
    old: Panel | None,
    sitting: Sitting | None,
    reader: Player | Group,
    pictures: bool,
) -> Outgoing | None:
    player = reader if isinstance(reader, Player) else None
    match notice.kind:
        case Kind.MENU:
            return Outgoing(notice, None, menu=menus.private() if player else menus.group())
        case Kind.ALERT:
            over = bool(notice.data.get("over"))
            return Outgoing(notice, alerts.screen(notice.data), silent=over, insistent=not over)
        case Kind.STANDINGS:
            return _standings(notice, reader, pictures)
        case Kind.LEAGUE_CARD:
            return league_news.card_again(notice)
        case Kind.DIGEST:
            return league_news.digest(notice, player, pictures)
        case Kind.LAPSE | Kind.ATTENTION if player:
            return organising.write(notice, player)
        case _ if "act" in notice.data:
            # The operator's acts have kinds of their own.
            return league_news.act(notice, player)
        case Kind.EXERCISE if player:
            return _exercise(notice, player, pictures)
        case Kind.CALL if match and player and sitting:
            return calls.write(notice, match, player, sitting)
        case Kind.RESULT if match and player:
            return _result_again(notice, match, player, sitting)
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


def _in_company(
    result: Screen, notice: Notice, match: Match, player: Player, sitting: Sitting | None
) -> Screen:
    if notice.data.get("page"):
        return company.page(result, match, player, [])[0]
    if notice.data.get("why"):
        return result
    return company.on_result(result, match, player, asides.of_result(sitting, match, player))


def _may_ring(outgoing: Outgoing, player: Player, sitting: Sitting) -> bool:
    now = timezone.now()
    if outgoing.insistent or outgoing.notice.kind in INSISTENT:
        return sound.after_quiet_hours(player, now) == now
    return sound.may_ring_at(sitting, player, now, urgent=player.every_turn_rings) == now


def _reader(address: int, match: Match | None) -> Player | Group | None:
    """Most readers have been loaded with their match."""
    known = [match.group, *(seat.player for seat in match.seating)] if match else []
    reader = next((each for each in known if each and each.telegram_id == address), None)
    return reader or (find_player if address > 0 else find_group)(address)


def _personal(notice: Notice, player: Player) -> Outgoing | None:
    if notice.kind == Kind.MY_DATA:
        file = personal_data.FILE_NAME, personal_data.as_file(personal_data.listed(player))
        return Outgoing(notice, settings.my_data(), document=file)
    if notice.kind == Kind.REMINDER:
        reminder = games.reminder(player)
        return Outgoing(notice, reminder) if reminder else None
    return Outgoing(notice, Screen(lines(events.by_operator(notice.kind, player))))


def _standings(notice: Notice, reader: Player | Group, pictures: bool) -> Outgoing:
    data = notice.data
    if "season" in data:
        screen = standings.screen(Season.objects.get(pk=data["season"]), data["asker"])
    else:
        assert isinstance(reader, Group)
        screen = group_standings.screen(reader, data["asker"])
    how = {"topic": data["topic"], "reply_to": data["reply_to"], "silent": notice.address > 0}
    return Outgoing(notice, screen, photo=pictures and bool(screen.picture), **how)


def _exercise(notice: Notice, player: Player, pictures: bool) -> Outgoing:
    data = notice.data
    screen, tapped = exercises.screen(data, player), data["edit"]
    if tapped and data["photo"] == pictures:
        return Outgoing(notice, screen, tapped, pictures)
    outgoing = Outgoing(notice, screen, photo=pictures, silent=True)
    if tapped:
        # A message cannot change between photo and text, so a new one takes its place.
        outgoing.outdates = [panels.deletion(notice.address, tapped)]
    return outgoing


def _of_match(
    notice: Notice, match: Match, old: Panel | None, player: Player | None, pictures: bool
) -> Outgoing | None:
    data, presenter = notice.data, PRESENTERS[match.game]
    match notice.kind, player:
        case Kind.TABLE, Player() as invited if data.get("invited"):
            return invitations.write(notice, match, old, invited)
        case Kind.TABLE, _:
            return _table(notice, match, old, player, pictures)
        case Kind.REVIEW, _ if seat := match.seat_of(player):
            return Outgoing(notice, review.review(match, seat))
        case Kind.TIDY, _:
            return Outgoing(notice, events.moved(match), data["message"], data["photo"])
        case Kind.RESULT, None:
            result = presenter.result(queries.table(match, None, data["round"]), last=data["last"])
            return Outgoing(notice, result, silent=not data["last"])
        case Kind.MOMENT, _:
            line = moments.line(match, data)
            return Outgoing(notice, line, silent=True) if line else None
        case Kind.OUT, _:
            return Outgoing(notice, results.taken_out(match, data["cause"]))
    screen = events.event(Kind(notice.kind), match, player, data)
    if screen and notice.kind == Kind.CALLED_OFF:
        screen = Screen(paragraphs(screen.text, league_result.told(match, player)))
    return Outgoing(notice, screen) if screen else None


def _result_again(
    notice: Notice, match: Match, player: Player, sitting: Sitting | None
) -> Outgoing | None:
    """A result that stands in a private chat, or the reasons for it in its place."""
    data, table, presenter = notice.data, queries.table(match, player), PRESENTERS[match.game]
    if not data["edit"]:
        return None  # They have deleted it.
    screen = presenter.explain(table) if data.get("why") else presenter.result(table, last=True)
    screen = _in_company(screen, notice, match, player, sitting)
    if data.get("plain"):
        return Outgoing(notice, screen)
    if sitting and sitting.result and data["edit"] == sitting.message_id:
        screen = onward.from_result(screen, onward.Line(*sitting.line))
    return Outgoing(notice, screen, data["edit"], data["photo"])


def _table(
    notice: Notice, match: Match, old: Panel | None, player: Player | None, pictures: bool
) -> Outgoing | None:
    panel = Panel(chat=notice.address, match=match)
    if match.begun_at is None or player:
        screen = lobby.lobby(match, player, choosing=notice.data.get("choosing", False))
        current = match.status == Status.LOBBY and (not player or bool(match.seat_of(player)))
    else:
        seen = queries.table(match)
        screen, panel.round = PRESENTERS[match.game].table(seen), seen.round
        current = match.status == Status.RUNNING
    asked, tapped = notice.data.get("fresh"), notice.data.get("tapped")
    if not current and not asked:
        return Outgoing(notice, screen, old.message_id, old.photo, panel=panel) if old else None
    # A new round's table belongs below the last round's result.
    same_form = old and old.photo == bool(pictures and screen.picture)
    stays = old and same_form and not asked and old.round in (0, panel.round)
    # A private lobby has no other way to tell of someone who joins.
    lasts = panels.PRIVATE_LOBBY_LASTS if player else panels.TABLE_LASTS
    if old and stays and (timezone.now() - old.posted_at < lasts or tapped):
        return Outgoing(notice, screen, old.message_id, old.photo, panel=panel)
    return Outgoing(notice, screen, panel=panel, silent=player is None and bool(panel.round or old))
