from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

from django.db.transaction import atomic

from games.leagues.models import Fixture, League, Season
from games.leagues.scoring.standings import standings
from games.leagues.services import rulings
from games.matches.models import Match
from games.matches.replay import exported, replay
from games.red7 import Record
from tests.bot.players import play_out, type_turn
from tests.games.leagues.office import BY
from tests.games.red7.tables import thrifty_turn


def test_only_an_admin_founds_and_starts_and_a_stranger_joins_by_link(club):
    assert "Only a group admin" in club.post(club.ann, "/league new Mine")
    assert "Give it a name" in club.post(club.admin, "/league new")
    assert "<b>No #1" in club.post(club.admin, "/league new <b>No #1").replace("\u2060", "")
    assert "You are in" in club.open(club.ann, club.tap(club.ann, "Join", club.group).url)
    assert "already a member" in club.post(club.ann, "/league join")
    assert "organisers" in club.post(club.ann, "/league start")
    assert "at least two players" in club.post(club.admin, "/league start table=2")
    assert "End it first" in club.post(club.admin, "/league new <b>no #1")


def test_the_set_up_warns_and_offers_shorter_targets_before_it_starts(club):
    club.league(club.friends)
    assert "needs about 12 days but has 5" in club.post(club.admin, "/league start days=5")
    assert not Match.objects.exists()
    club.tap(club.admin, "To 15", club.group)
    assert "⚠️" not in club.last(club.group).text
    assert "organisers" in club.tap(club.ann, "Start the season", club.group).text
    club.tap(club.admin, "Start the season", club.group)
    assert {match.rules["target"] for match in Match.objects.all()} == {15}
    assert len(club.heard(club.ann, "✋")) == 1


def test_setting_an_option_does_not_start_the_season(club):
    club.league(club.friends)
    assert "rounds to 10 points" in club.post(club.admin, "/league set target=10")
    assert not Match.objects.exists()


def test_the_game_is_chosen_by_a_button_until_the_first_season(club):
    club.league(club.friends)
    club.post(club.admin, "/league set table=4")
    club.tap(club.admin, "Red7", club.group)
    shown = club.last(club.group).text
    assert "Red Seven · Round robin at tables of 4. Points by place: 5, 1." in shown
    club.tap(club.admin, "Start the season", club.group)
    assert "Ann & Cat – Bob & Dan" in club.post(club.ann, "/fixtures")
    club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)
    club.post(club.admin, "/league start")
    assert club.labels(club.group)[0] == "Round robin"


def test_the_group_gets_digests_and_a_table_only_when_asked(club):
    club.league(club.friends[:3], "scoring=basic")
    assert club.heard(club.group, "round 1 has begun")
    club.say(club.mover, f"/pass {club.match}")
    assert not club.heard(club.group, "Red7 #") + club.heard(club.group, "wins the match")
    club.wait(timedelta(hours=1, seconds=1))
    assert "Results\n1. " in club.last(club.group).text
    running = Match.objects.filter(status="running").first()
    assert f"{running} " in club.post(club.dan, "/fixtures")
    club.tap(club.dan, str(running), club.group)
    assert club.table().text.startswith(f"Red7 {running}")
    assert "up to its organisers" in club.post(club.admin, f"/cancel {running}")
    assert "6 pts · 1 match" in club.post(club.dan, "/standings")


def test_ending_a_season_asks_first_and_crowns_the_leader(club):
    club.league(club.friends[:3], "scoring=basic")
    loser = club.mover
    club.say(loser, f"/pass {club.match}")
    assert "End this season now?" in club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)
    assert club.heard(club.group, "season 1")
    assert club.heard(loser, "has been decided before its end")
    assert Season.objects.get().status == "finished"
    assert "season 2" in club.post(club.admin, "/league start format=swiss")


def test_leaving_by_button_asks_first_and_only_the_one_who_asked(club):
    club.league(club.friends[:3], "table=3")
    club.post(club.ann, "/league")
    club.tap(club.ann, "Leave", club.group)
    assert "someone else" in club.tap(club.bob, "Yes, leave", club.group).text
    club.tap(club.ann, "Yes, leave", club.group)
    assert [str(seat.player) for seat in club.match.seating if seat.resigned] == ["Ann"]


def test_a_ladder_rates_the_matches_that_members_start_and_caps_repeats(club):
    club.league([club.ann, club.bob], "format=ladder minimum=2 repeats=2 scoring=basic")
    club.say(club.cat, "/start")
    for played in (1, 2):
        club.post(club.ann, "/league play")
        assert "Rated in Friday League" in club.table().text
        assert "not a member" in club.post(club.cat, "/join")
        club.post(club.bob, "/join")
        club.post(club.ann, "/begin")
        play_out(club, type_turn)
        ranked = "1. " in club.post(club.ann, "/standings")
        assert ranked == (played == 2)
    club.post(club.ann, "/league play")
    assert "for this week" in club.post(club.bob, "/join")
    club.wait(timedelta(days=7))
    assert Fixture.objects.count() == 2
    club.post(club.ann, "/league play")
    club.post(club.bob, "/join")
    assert len(club.match.seating) == 2
    stats = club.say(club.ann, "/stats")
    for part in ("Played 2", "Rating in Friday League", "Bob: "):
        assert part in stats
    assert "Rounds won, by rule" in stats + club.say(club.bob, "/stats")


def test_a_league_without_a_group_is_joined_by_link_and_approved(club):
    link = club.say(club.ann, "/league new Postal").split("To sign up: ")[1]
    club.say(club.ann, "/league start")
    League.objects.update(setup_words="signup=approve")
    assert "asked the organisers" in club.open(club.bob, link)
    assert "Bob asks to join" in club.last(club.ann).text
    club.say(club.ann, "/league new Another")
    assert "Which league?" in club.say(club.ann, "/standings")
    assert "organise" in club.say(club.bob, "/admin")
    assert "private chat" in club.post(club.ann, "/admin")


def test_three_seasons_of_fourteen_in_two_divisions_match_an_independent_count(club):
    people = [club.telegram.add_user(f"P{number:02}") for number in range(15)]
    user = {each.first_name: each for each in people}
    club.group.statuses |= {each.id: "member" for each in people}
    club.league(people[:14], "divisions=2 table=4 scoring=basic gap=1 days=30")
    random, corrected = Random(4), {}

    def play_season(absent=None):
        season = Season.objects.latest("pk")
        while running := list(Match.objects.filter(status="running")):
            present = [match for match in running if str(match.mover) != absent]
            for match in present:
                mover = user[str(match.mover)]
                steps = (
                    thrifty_turn(replay(match).state.match) if random.random() < 0.15 else ["pass"]
                )
                club.telegram.say(mover, mover.chat, f"/{' '.join(map(str, steps))} {match}")
            club.settle()
            club.wait(timedelta(minutes=2) if present else timedelta(days=3))
        season.refresh_from_db()
        assert season.status == "finished"
        return season

    def check(season, withdrawn=(), absent=None):
        """Counts from the match records alone, by the rules as the manual gives them."""
        total, seats = defaultdict(float), Counter()
        for match in Match.objects.filter(begun_at__range=(season.starts_at, season.ended_at)):
            written = exported(match)
            places = corrected.get(match.pk) or Record.from_json(written).replay().places
            size = len(places)
            for name, place in zip(written["players"], places, strict=True):
                filled = range(place - 1, place - 1 + places.count(place))
                total[name] += sum(6 - 6 * n / (size - 1) for n in filled) / len(filled)
                seats[name] += 1
        divisions = standings(season)
        for rows in divisions:
            most = max(seats[str(row.entry)] for row in rows)
            for row in rows:
                name = str(row.entry)
                byes = 0 if name in withdrawn else most - seats[name]
                assert row.points == (0 if name == absent else total[name] + 3 * byes), name
            ranked = [row.points for row in rows if row.rank]
            assert ranked == sorted(ranked, reverse=True)
        return [[str(row.entry) for row in rows] for rows in divisions]

    first = play_season()
    fixture = Fixture.objects.first()
    atomic(rulings.correct)(fixture, BY, {0: 4, 1: 3, 2: 2, 3: 1})
    corrected[fixture.match_id] = 4, 3, 2, 1
    upper, lower = check(first)
    assert (len(upper), len(lower), Match.objects.count()) == (7, 7, 14)

    club.wait(timedelta(days=1))
    leaver = lower[3]
    club.say(user[leaver], "/league leave")
    club.tap(user[leaver], "Yes, leave")
    club.say(people[14], "/start")
    club.post(people[14], "/league join")
    second_upper, second_lower = check(play_season(), withdrawn=[leaver])
    assert set(second_upper) == {*upper[:-1], lower[0]}
    assert set(second_lower) == {upper[-1], *lower[1:], "P14"}
    assert second_lower[-1] == leaver

    club.wait(timedelta(days=1))
    third_upper, third_lower = check(play_season(absent=second_upper[0]), absent=second_upper[0])
    assert leaver not in third_upper + third_lower
    assert Match.objects.filter(rounds__steps__cause="clock").exists()
    assert len(club.heard(club.group, "wins season") + club.heard(club.group, "share season")) == 3
