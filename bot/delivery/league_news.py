"""Turns a league's notice into a message."""

from datetime import UTC, tzinfo

from bot.delivery.outgoing import Outgoing
from bot.screens.leagues import card, finale, history, opening, questions, tables
from games.leagues.models import Act, League, Round
from games.notices.models import Notice
from games.players.models import Pace, Player

CANNOT_WAIT = ("check-in", "sat-out")  # of a club night that is about to begin
QUIET_IN_A_GROUP = ("sign-up", "sign-up-until", "league-renamed")  # its card shows them too


def zone(notice: Notice) -> tzinfo:
    """For dates that have no reader's zone to go by."""
    pk = notice.data.get("league")
    league = League.objects.filter(pk=pk).only("time_zone").first() if pk else None
    return league.zone if league else UTC


def act(notice: Notice, player: Player | None) -> Outgoing:
    data = notice.data
    if "league" not in data:
        return Outgoing(notice, history.operators_act(Act.objects.get(pk=data["act"])))
    league = League.objects.get(pk=data["league"])
    done = league.acts.get(pk=data["act"])
    screen = questions.of_act(done, player) or history.act(done, player)
    topic = None if player else league.topic
    return Outgoing(
        notice,
        screen,
        topic=topic,
        silent=not player and done.verb in QUIET_IN_A_GROUP,
        insistent=done.verb in CANNOT_WAIT,
    )


def card_again(notice: Notice) -> Outgoing | None:
    """A card that has been deleted, or has become another screen, is not posted again."""
    league = League.objects.get(pk=notice.data["league"])
    stands = league.card and league.card == notice.data.get("edit")
    return Outgoing(notice, card.card(league, None), league.card) if stands else None


def digest(notice: Notice, player: Player | None, pictures: bool) -> Outgoing | None:
    data, league = notice.data, League.objects.get(pk=notice.data["league"])
    topic = None if player else league.topic
    if "finished" in data and not data.get("results"):
        screen = finale.screen(league.seasons.get(pk=data["finished"]), player)
        return Outgoing(notice, screen, photo=pictures and bool(screen.picture), topic=topic)
    if player:
        opened = Round.objects.select_related("season__league").get(pk=data["opened"])
        return _opening(notice, opened, player)
    only_results = not data.keys() & {"opened", "finished"}
    return Outgoing(notice, tables.digest(league, data), topic=topic, silent=only_results)


def _opening(notice: Notice, opened: Round, player: Player) -> Outgoing | None:
    fixtures = opening.own_fixtures(opened, player)
    if (screen := opening.screen(opened, player, fixtures)) is None:
        return None
    # A turn that rings whatever rang before it is left to make the one sound.
    insistent = player.every_turn_rings or opened.season.setup.match.pace == Pace.LIVE
    return Outgoing(notice, screen, silent=insistent and any(not f.outcome for f in fixtures))
