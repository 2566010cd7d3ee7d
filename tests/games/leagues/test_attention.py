"""What needs an organiser, who is told of it, and when."""

from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.leagues.attention import Topic, concerns, following_up
from games.leagues.models import League
from games.leagues.services import members, organisers, rulings, seasons
from games.leagues.services.acts import By
from games.matches.models import Match
from games.notices.models import Kind
from games.notices.services import waiting
from games.players.models import Player
from tests.games.leagues.office import BY, take_turn


def said():
    return [each.text() for each in concerns(League.objects.all())]


def topics():
    return [each.topic for each in concerns(League.objects.all())]


def follow_up():
    """Who is told what, by name."""
    for pk in following_up.due():
        following_up.look(pk)
    told = waiting().filter(kind__in=(Kind.LAPSE, Kind.ATTENTION)).order_by("pk")
    return [(Player.objects.get(telegram_id=each.address).name, each.kind) for each in told]


def hours_pass(office, hours, playing=""):
    """Gives what was told, by the hour, looking every six."""
    heard = {}
    for hour in range(6, hours + 1, 6):
        office.play_promptly(playing, 6)
        if told := follow_up():
            heard[hour] = told
    return heard


@pytest.fixture
def idle(office):
    """A never moves. The others play as soon as they can, and only in A's matches."""
    office.found("ABC", "days=30")
    office.finish("BC")
    return office


def test_a_league_that_has_just_begun_needs_nothing(office):
    office.found("ABC", "")
    office.wait(hours=23)
    assert said() == []


def test_someone_who_never_moves_is_of_concern_also_once_the_clock_has_ended_it_all(office):
    office.found("ABCD", "days=60")
    for others in ("BD", "CD"):
        office.finish(others)
    rulings.pause(office.between("BC"), BY)
    against_a = Match.objects.filter(seats__player__name="A", mover__name__in="BCD")
    for day in range(8):
        while match := against_a.first():
            take_turn(match)
        office.wait(hours=25)
        assert day or said() == ["A has made no move this season."]
    assert not office.fixtures(outcome="", participants__player__name="A")
    assert said() == ["A has made no move this season, and has timed out 6 times."]


def test_time_outs_are_counted_since_the_last_move(office):
    office.found("ABC", "days=60")
    for _turn in range(3):
        for match in Match.objects.filter(status="running", mover__name__in="ABC"):
            take_turn(match)
    rulings.pause(office.between("BC"), BY)
    office.play_promptly("BC", 24 * 3 + 12, step=12)
    assert said() == ["A has timed out 2 times since their last move."]
    office.play_promptly("BC", 6)
    take_turn(Match.objects.filter(mover__name="A").first())
    assert said() == []


def test_someone_on_vacation_is_not_taken_for_a_no_show(idle):
    Player.objects.filter(name="A").update(vacation_until=timezone.now() + timedelta(days=5))
    idle.play_promptly("BC", 30)
    assert said() == []


def test_the_player_is_reminded_once_and_the_organiser_told_once_a_day_later(idle):
    heard = hours_pass(idle, 66, "BC")
    assert list(heard.values()) == [[("A", Kind.LAPSE)], [("Organiser", Kind.ATTENTION)]]
    reminded, told = heard
    assert told - reminded in (24, 30)


def test_a_player_who_heeds_the_reminder_is_never_reported(idle):
    assert list(hours_pass(idle, 36, "BC").values()) == [[("A", Kind.LAPSE)]]
    take_turn(Match.objects.filter(mover__name="A").first())
    assert hours_pass(idle, 30) == {}


def test_a_player_who_wants_no_reminders_gets_none_and_is_still_reported(idle):
    Player.objects.filter(name="A").update(reminders=False)
    assert list(hours_pass(idle, 66, "BC").values()) == [[("Organiser", Kind.ATTENTION)]]


def test_an_organiser_of_two_leagues_gets_one_digest_a_day(office):
    office.found("AB")
    second = seasons.found(By(office.organiser), "Second", None)
    members.join(second, office.players["B"])
    Player.objects.filter(name="B").update(reach="blocked")
    assert hours_pass(office, 12) == {6: [("Organiser", Kind.ATTENTION)]}
    Player.objects.filter(name="A").update(reach="blocked")
    later = hours_pass(office, 72)
    assert list(later.values()) == [[("Organiser", Kind.ATTENTION)]]
    assert min(later) + 12 >= 6 + 24


def test_a_digest_waits_for_the_end_of_quiet_hours(office):
    office.found("AB")
    hour = timezone.now().hour
    quiet = {"quiet_from": time(hour), "quiet_until": time((hour + 9) % 24)}
    Player.objects.filter(name="Organiser").update(**quiet)
    Player.objects.filter(name="A").update(reach="blocked")
    assert hours_pass(office, 18) == {12: [("Organiser", Kind.ATTENTION)]}


def test_a_league_whose_organisers_cannot_be_reached_is_the_operators_concern(office, settings):
    office.found("AB")
    settings.OPERATORS = {office.player("Operator").telegram_id}
    assert hours_pass(office, 6) == {}
    Player.objects.filter(name="Organiser").update(reach="blocked")
    assert topics() == [Topic.NO_ORGANISER]
    assert hours_pass(office, 6) == {6: [("Operator", Kind.ATTENTION)]}
    organisers.add(office.member("A"), BY)
    assert topics() == []


def test_a_slow_match_is_likely_to_miss_its_deadline_and_the_slowest_is_named(office):
    office.found("AB", "days=9")
    for _day in range(4):
        assert Topic.LATE not in topics()
        while Match.objects.filter(mover__name="A").exists():
            take_turn(Match.objects.get())
        office.wait(hours=19)
        take_turn(Match.objects.get())
    [late] = concerns(League.objects.all())
    assert late.text().endswith("is likely to miss the deadline. B is the slowest.")
    assert [verb.slug for verb, _row in late.offers()] == ["extend"]
    assert follow_up() == [("B", Kind.LAPSE)]


def test_a_match_that_keeps_pace_is_of_no_concern(office):
    office.found("AB", "days=9 target=100")
    Match.objects.update(step_count=200, begun_at=timezone.now() - timedelta(days=6))
    assert topics() == []
    Match.objects.update(step_count=50)
    assert topics() == [Topic.LATE]


def test_fixtures_that_can_no_longer_be_played_out_are_counted(office):
    office.found("ABCD", "days=4 open=1")
    office.wait(hours=49)
    assert "4 fixtures are not dealt yet, with too little time left for a match." in said()


def test_the_queries_are_as_many_for_many_members_as_for_few(office):
    def queries(names):
        league = office.found(names, "format=swiss days=9")
        office.wait(hours=73)
        with CaptureQueriesContext(connection) as made:
            assert len(concerns(League.objects.filter(pk=league.pk))) >= len(names) // 2
        return len(made)

    assert queries("ABCD") == queries("EFGHIJKLMNOPQRSTUVWX")
