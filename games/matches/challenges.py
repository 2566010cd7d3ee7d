"""Challenging people to a table, declining, and refusing all of someone's challenges."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import MIN_PLAYERS
from games.matches import circle, computers, endings, lobbies, reservations
from games.matches.authority import Actor, lock_hosted, require_friendly, require_not_banned
from games.matches.circle import Person
from games.matches.locking import lock_each, lock_lobby
from games.matches.models import Challenge, Match, Status, Stop
from games.matches.options import Options
from games.matches.reservations import Answer
from games.notices.models import Kind
from games.notices.services import tell
from games.players import fingerprints
from games.players.models import Group, Player

MOST_UNACCEPTED, WITHIN = 3, timedelta(days=1)  # from one person to another


def open_table(
    challenger: Player,
    people: Sequence[Person],
    options: Options,
    group: Group | None = None,
    topic: int | None = None,
) -> Match:
    match = lobbies.open_table(challenger, options, group, topic)
    _reserve(match, challenger, people)
    return match


def open_rematch(old: Match, player: Player) -> tuple[Match, list[Player]]:
    """A challenge to the old table's people. Also gives those who had to be left out."""
    if already := lobbies.rematch_of(old, player):
        raise Refusal(_("The rematch is already open, at table %s.") % already, "rematch-open")
    match = lobbies.open_table(player, old.options, old.group, old.topic, rematch_of=old)
    others = [
        seat.player for seat in old.seating if seat.player != player and not seat.player.level
    ]
    absent = [other for other in others if not _can_be_challenged(other, player)]
    if others and absent == others:
        raise _cannot(others[0])
    if others:
        _reserve(match, player, [Person(other) for other in others if other not in absent])
    for level in computers.levels(old):
        computers.add(match, Actor(player), level)
    return match, absent


def add(match: Match, by: Actor, person: Person) -> None:
    match = lock_hosted(match, by)
    require_friendly(match)
    if person.player and (
        match.seat_of(person.player) or match.challenges.filter(player=person.player).exists()
    ):
        said = {"name": person, "match": match}
        raise Refusal(_("%(name)s has already been asked to table %(match)s.") % said, "asked")
    _reserve(match, by.player, [person], tapped=True)


def _reserve(match: Match, challenger: Player, people: Sequence[Person], **how: bool) -> None:
    if match.opener == challenger and not match.seat_of(challenger):
        # Their private chat is not open yet, so their own seat has to be kept too.
        match.challenges.get_or_create(challenger=challenger, player=challenger)
    if len(people) > reservations.free_seats(match):
        raise Refusal(
            _("That is too many. A table has four seats, so challenge up to three people."),
            "too-many-names",
        )
    for person in people:
        player = person.player
        if player:
            _require_welcome(player, challenger)
        messaged = player is not None and _may_message(player, challenger, match.group)
        match.challenges.create(challenger=challenger, messaged=messaged, **vars(person))
        if player and messaged:
            tell(player.telegram_id, Kind.TABLE, match.pk, invited=True, fresh=True)
    reservations.show(match, **how)


def _require_welcome(player: Player, challenger: Player) -> None:
    if player == challenger:
        raise Refusal(_("You can't challenge yourself."), "oneself")
    if not _can_be_challenged(player, challenger):
        raise _cannot(player)
    lately = Challenge.objects.filter(
        challenger=challenger, player=player, made_at__gt=timezone.now() - WITHIN
    )
    if lately.exclude(answer=Answer.ACCEPTED).count() >= MOST_UNACCEPTED:
        raise Refusal(
            _("%s has had enough challenges from you for one day.") % player, "too-many-challenges"
        )


def _can_be_challenged(player: Player, challenger: Player) -> bool:
    gone = player.reach in (Player.Reach.BLOCKED, Player.Reach.DELETED)
    # A stop outlasts the challenger's being forgotten.
    selves = Q(challenger=challenger)
    selves |= Q(challenger__in=fingerprints.former_selves(challenger.telegram_id))
    stopped = Stop.objects.filter(selves, player=player)
    return not (gone or player.banned or player.telegram_id is None or stopped.exists())


def _cannot(player: Player) -> Refusal:
    """One answer for every reason, so that it gives none away."""
    return Refusal(_("%s can't be challenged.") % player, "unchallengeable")


def _may_message(player: Player, challenger: Player, group: Group | None) -> bool:
    known = circle.acquaintances(challenger)
    known = known & circle.known_in(group) if group else known
    return player.reach == Player.Reach.OPEN and known.filter(pk=player.pk).exists()


def decline(match: Match, player: Player) -> None:
    """Whoever has accepted gives their seat up again, and the table's host calls it off."""
    match = lock_lobby(match)
    require_not_banned(player)
    if match.opener == player:
        endings.cancel_lobby(match, Actor(player))
    elif match.seat_of(player):
        lobbies.leave(match, player)
    elif reservations.awaits(match, player):
        _go_on_without(match, player)
    else:
        reservations.require_admitted(match, player)
        raise Refusal(_("You have no seat at table %s.") % match, "no-seat")


def drop(player: Player, **where: object) -> None:
    """Declines for someone who cannot come, as when they are banned or have left the group."""
    for match in lock_each(reservations.awaiting(player).filter(**where)):
        if match.status != Status.LOBBY:
            continue
        if match.opener == player:
            endings.call_off(match, Status.CANCELLED)
        else:
            _go_on_without(match, player)


def _go_on_without(match: Match, player: Player) -> None:
    reservations.answer(match, player, Answer.DECLINED)
    awaited = reservations.awaited(match).count()
    closes = len(match.people) + awaited < MIN_PLAYERS
    if match.opener.reach == Player.Reach.OPEN:
        tell(match.opener.telegram_id, Kind.TURNED_DOWN, match.pk, player=player.pk, closed=closes)
    if closes:
        endings.close_lobby(match)
    elif awaited:
        reservations.show(match, tapped=True)
    else:
        lobbies.deal(match)


def stop(player: Player, challenger: Player) -> None:
    """Also declines those of their challenges that still wait."""
    require_not_banned(player)
    if not _received(player).filter(challenger=challenger).exists():
        raise Refusal(_("That person has never challenged you."), "never-challenged")
    Stop.objects.get_or_create(player=player, challenger=challenger)
    drop(player, pk__in=_received(player).filter(challenger=challenger).values("match"))


def allow(player: Player, challenger: Player) -> None:
    require_not_banned(player)
    Stop.objects.filter(player=player, challenger=challenger).delete()


def _received(player: Player) -> QuerySet[Challenge]:
    return Challenge.objects.filter(Challenge.to(player)).exclude(challenger=player)


def challengers(player: Player) -> dict[Player, int]:
    """Each with the table of their last challenge to the player, the latest first."""
    tables = _received(player).values_list("challenger").annotate(last=Max("match"))
    last = dict(tables.order_by("-last"))
    people = Player.objects.in_bulk(last)
    return {people[pk]: match for pk, match in last.items()}


def stopped_by(player: Player) -> set[int]:
    return set(Stop.objects.filter(player=player).values_list("challenger", flat=True))
