from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django import forms
from django.db import transaction
from django.utils import timezone

from games.common.refusal import Refusal
from games.leagues import dates
from games.leagues.models import Act, Member
from games.leagues.presets import PRESETS
from games.leagues.scoring.titles import holders
from games.leagues.services import acts, check_in, founding, members, rulings, seasons
from games.leagues.services.acts import By
from games.players.models import Group
from tests.games.leagues.office import BY, seated

PARIS = ZoneInfo("Europe/Paris")


def paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS)


def clock(moment):
    return f"{moment.astimezone(PARIS):%m-%d %H:%M}"


def found(office, preset, names, start, options=""):
    """Founded an hour before its start, in Paris."""
    office.travel(paris(start) - timedelta(hours=1))
    office.found(names)
    league = founding.set_zone(founding.adopt(office.league, BY, preset), BY, PARIS.key)
    seasons.open_sign_up(seasons.change_setup(league, BY, options), BY, paris(start))
    office.run()


def refused(service, *args, **kwargs):
    with pytest.raises(Refusal) as refusal, transaction.atomic():
        service(*args, **kwargs)
    return refusal.value.code


def drawn(office):
    return ["".join(seated(each)) for each in office.fixtures(round__status="open")]


def divisions(office):
    season, found = office.league.latest_played, {}
    for entry in season.entries.order_by("pk"):
        found[entry.division] = found.get(entry.division, "") + str(entry)
    return list(found.values())


# Founding.


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_the_operator_founds_each_preset_from_its_form_without_a_player(office, preset):
    office.travel(paris("2031-03-01"))
    form = forms.Form({"starts_at": "2031-07-04T20:00", "zone": "paris", preset.asks.key: "3"})
    form.fields.update(preset.fields())
    assert form.is_valid()
    league = founding.found(BY, "Club", preset.slug, form.cleaned_data, "talk=off")
    assert league.setup == preset.setup.changed(f"{preset.asks.key}=3 talk=off")
    assert clock(league.season.starts_at) == "07-04 20:00"
    assert not league.organisers.exists()


def test_an_impossible_founding_is_refused(office):
    ann, bob = office.player("Ann"), office.player("Bob")
    for code, preset, values, more in [
        ("bad-preset", "pyramid", {}, {}),
        ("past", "cup", {"starts_at": datetime(2001, 1, 1)}, {}),  # noqa: DTZ001
        ("bad-date", "cup", {"starts_at": timezone.now() + timedelta(days=400)}, {}),
        ("bad-option", "night", {}, {"options": "pace=daily"}),
        ("not-operator", "cup", {}, {"organiser": bob}),
    ]:
        assert refused(founding.found, By(ann), "Club", preset, values, **more) == code


def test_a_group_has_three_leagues_going_at_most(office):
    group = Group.objects.create(telegram_id=-1)
    first, *_others = (seasons.found(BY, name, group) for name in "ABC")
    assert refused(seasons.found, BY, "D", group) == "group-has-league"
    seasons.close(first, BY)
    seasons.found(BY, "D", group)
    assert refused(seasons.open_sign_up, first, BY) == "group-has-league"


def test_a_stored_date_is_written_in_the_readers_zone():
    act = Act(verb="ladder-open", said={"round": 1, "day": "2031-07-01 22:30 UTC"})
    with timezone.override(PARIS):
        assert acts.text(act) == "The ladder is open until Wed, 2 Jul 2031, 00:30 CEST."


# Monthly.


@pytest.mark.parametrize(
    ("start", "deadline"),
    [
        ("2031-02-01 12:00", "02-28 12:00"),
        ("2031-03-01 12:00", "03-31 12:00"),
        ("2031-01-25 12:00", "02-28 12:00"),
    ],
)
def test_a_month_that_finishes_early_still_rolls_over_on_the_first(office, start, deadline):
    found(office, "monthly", "AB", start)
    office.wait(hours=1)
    ends = office.league.season.current_round.deadline
    assert clock(ends) == deadline
    office.wait(days=2)
    office.finish("AB")
    following = office.league.season.starts_at.astimezone(PARIS)
    assert (following.month, following.day, following.hour) == (paris(start).month + 1, 1, 12)


@pytest.mark.parametrize(
    ("ended", "starts"),
    [
        ("2031-03-31 12:00", "04-01 12:00"),
        ("2031-04-01 03:00", "04-02 12:00"),
        ("2031-04-03 20:00", "04-04 12:00"),
        ("2031-04-15 12:00", "05-01 12:00"),
        ("2031-03-03 12:00", "04-01 12:00"),
    ],
)
def test_a_month_that_runs_over_leaves_a_break_but_skips_no_month(ended, starts):
    assert clock(dates.next_month(paris("2031-03-01 12:00"), paris(ended), PARIS)) == starts


def test_the_rounds_of_a_monthly_swiss_share_the_month(office):
    found(office, "monthly", "ABCD", "2031-06-01 12:00", "format=swiss rounds=2 target=10")
    office.wait(hours=1)
    assert clock(office.league.season.current_round.deadline) == "06-16 00:00"
    for fixture in office.fixtures():
        office.rule(fixture)
    assert clock(office.league.season.current_round.deadline) == "06-30 12:00"


def test_divisions_follow_the_field_and_keep_every_promotion(office):
    found(office, "monthly", "ABCDEFGHIJKLMN", "2031-06-01 12:00", "pace=open")
    office.wait(hours=1)
    assert divisions(office) == ["ABCDEFG", "HIJKLMN"]
    assert not office.fixtures(match=None)
    office.join("O")
    assert not members.entry_of(office.member("O"))
    office.rule_season()
    office.wait(days=30)
    assert divisions(office) == ["ABCDEHI", "FGJK", "LMNO"]
    assert office.league.season.setup.promote == 1
    office.rule_season()
    for name in "BCDJMN":
        members.leave(office.league, office.players[name])
    office.wait(days=31)
    assert divisions(office) == ["AEHFI", "GLKO"]


# The cup.


def test_a_cup_keeps_its_bracket_after_an_upset(office):
    office.found("ABCDEF", "format=knockout")
    assert drawn(office) == ["A", "DE", "B", "CF"]
    office.join("G")
    office.finish("DE")
    office.finish("FC")
    assert drawn(office) == ["AD", "BF"]
    office.finish("DA")
    office.finish("FB")
    office.finish("FD")
    season = office.league.latest_played
    assert [str(each) for each in season.rounds.order_by("number")] == [
        "quarter-final",
        "semi-final",
        "final",
    ]
    assert [str(each) for each in holders(season)] == ["F"]
    assert season.entries.count() == 6
    assert acts.text(Act.objects.filter(verb="published").latest("pk")).startswith("Final: ")


def test_a_winner_who_leaves_a_cup_gives_the_next_opponent_a_bye(office):
    office.found("ABCDEFGH", "format=knockout")
    office.finish("AH")
    members.leave(office.league, office.players["A"])
    office.finish("GB")
    rulings.correct(office.between("BG"), BY, {0: 1, 1: 2})
    office.finish("DE")
    office.finish("CF")
    assert drawn(office) == ["D", "BC"]


def test_a_finalist_who_leaves_before_the_final_hands_over_the_cup(office):
    office.found("ABCD", "format=knockout")
    office.finish("AD")
    members.leave(office.league, office.players["A"])
    office.finish("CB")
    assert [str(each) for each in holders(office.league.latest_played)] == ["C"]


def test_whoever_never_moves_goes_out_of_a_cup_whatever_their_seed(office):
    office.found("ABCD", "format=knockout days=2")
    office.finish("BC")
    office.play_promptly("D", hours=48, step=24)
    assert drawn(office) == ["DB"]


@pytest.mark.parametrize(
    ("options", "rounds"), [("table=3", 2), ("table=4", 2), ("table=4 game=words", 3)]
)
def test_a_cup_at_larger_tables_ends_in_one_champion(office, options, rounds):
    office.found("ABCDEFGH", f"format=knockout {options}")
    season = office.league.season
    while undecided := office.fixtures(outcome=""):
        first, *_others = sides = undecided[0].sides
        places = {part.seat: 1 if side is first else 2 for side in sides for part in side}
        rulings.correct(undecided[0], BY, places)
        office.run()
    assert [each.to_go for each in season.rounds.order_by("-number")] == [*range(1, rounds + 1)]
    assert len(holders(office.league.latest_played)) == 1


def test_a_cup_is_seeded_by_the_groups_league_where_it_has_no_ratings(office):
    group = Group.objects.create(telegram_id=-1)
    office.found("ABC", "", group)
    for order in ("CA", "CB", "BA"):
        office.finish(order)
    cup = founding.found(BY, "Cup", "cup", {}, group=group)
    for player in office.players.values():
        members.join(cup, player)
    assert [str(each) for each in seasons.start(cup, BY).entries.order_by("seed")] == [*"CBA"]


# The club night.


def arrive(office, names):
    return [check_in.arrive(office.league, office.players[name]) for name in names]


def test_a_night_is_for_those_who_check_in_and_comes_again_at_the_same_hour(office):
    found(office, "night", "ABCDE", "2031-03-28 20:00", "rounds=2")
    assert refused(arrive, office, "A") == "no-check-in"
    office.wait(minutes=45)
    arrive(office, "AABC")
    office.wait(minutes=15)
    assert sorted("".join(drawn(office))) == [*"ABC"]
    assert clock(office.league.season.current_round.deadline) == "03-28 20:25"
    assert "next round" in arrive(office, "D")[0]
    office.rule(office.fixtures(outcome="")[0])
    assert sorted("".join(drawn(office))) == [*"ABCD"]
    assert refused(arrive, office, "E") == "no-check-in"
    office.rule_season()
    assert clock(office.league.season.starts_at) == "04-04 20:00"
    assert office.league.active_members.count() == 5


def test_whoever_makes_no_move_sits_out_until_they_check_in_again(office):
    found(office, "night", "ABCD", "2031-03-28 20:00")
    office.wait(minutes=45)
    arrive(office, "ABCD")
    office.wait(minutes=15)
    present, absent = (seated(each) for each in office.fixtures())
    office.finish(present)
    office.wait(minutes=6)
    office.wait(minutes=20)
    gone = [act.about.name for act in Act.objects.filter(verb="sat-out")]
    assert gone
    assert {*gone} <= {*absent} - {*"".join(drawn(office))}
    arrive(office, gone)
    assert not office.league.season.entries.filter(withdrawn=True).exists()


@pytest.mark.parametrize(("present", "following"), [("A", "04-04 20:00"), ("", None)])
def test_a_night_with_too_few_is_off_and_with_nobody_is_not_repeated(office, present, following):
    found(office, "night", "ABC", "2031-03-28 20:00")
    office.wait(minutes=45)
    arrive(office, present)
    office.wait(minutes=15)
    starts = office.league.season.starts_at
    assert (starts and clock(starts)) == following
    assert Act.objects.filter(verb="night-off").count() == 1
    assert not Member.objects.filter(checked_in=True).exists()


def test_a_night_that_the_bot_slept_through_deals_to_nobody(office):
    found(office, "night", "AB", "2031-03-28 20:00")
    office.wait(minutes=45)
    arrive(office, "AB")
    office.down(hours=3)
    assert not office.fixtures()
    assert clock(office.league.season.starts_at) == "04-04 20:00"


def test_a_night_is_forecast_in_minutes(office):
    found(office, "night", "ABCDEFGH", "2031-03-28 20:00", "minutes=10")
    forecast = seasons.forecast(office.league)
    assert "a night of about 40 minutes" in forecast.lines()[-1]
    (warning,) = forecast.warnings()
    assert "14 minutes but has 10 minutes" in warning
