"""Time zones, languages and hours, as people name them."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.common.refusal import Refusal
from games.players import languages, preferences, zones
from games.players.models import Player


def zone_of_ann():
    return Player.objects.get(name="Ann").time_zone


def hours_ahead(zone):
    """In January and in July."""
    moments = (datetime(2027, month, 15, tzinfo=UTC) for month in (1, 7))
    return tuple(
        each.astimezone(ZoneInfo(zone)).utcoffset() / timedelta(hours=1) for each in moments
    )


def test_a_zone_is_set_by_what_people_call_it(club):
    for typed, expected in {
        "Zürich": (1, 2),
        "São Paulo": (-3, -3),
        "Bruxelles": (1, 2),
        "Mumbai": (5.5, 5.5),
        "UTC+3": (3, 3),
        "CET": (1, 2),
        "Москва": (3, 3),
        "St. Petersburg, Russia": (3, 3),
        "GMT−5": (-5, -5),
        "utc +5:45": (5.75, 5.75),
        "Den Haag.": (1, 2),
        "EST": (-5, -4),
        "Japan": (9, 9),
        "america/argentina/buenos_aires": (-3, -3),
    }.items():
        Player.objects.update(time_zone="")
        club.say(club.ann, f"/settings zone {typed}")
        assert hours_ahead(zone_of_ann()) == expected, typed
    assert "Time zone: UTC+3" in club.say(club.ann, "/settings time zone +03:00")


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Pacific", "America/Los_Angeles"),
        ("Mountain time", "America/Denver"),
        ("Central", "America/Chicago"),
        ("Canada/Central", "Canada/Central"),
        ("Reykjavik", "Atlantic/Reykjavik"),
        ("Birmingham AL", "America/Chicago"),
    ],
)
def test_a_name_with_one_plain_meaning(typed, zone):
    assert [each.zone for each in zones.meant(typed)] == [zone]


@pytest.mark.parametrize("typed", ["UTC+15", "+3:10", "Qwertyville", "the", "?", "a " * 500])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="don't know the time zone"):
        preferences.set_time_zone(Player(), typed)


def test_namesakes_are_offered_as_buttons(club):
    club.say(club.ann, "/settings zone Hyderabad")
    assert club.labels(club.ann)[:2] == ["Hyderabad, India", "Hyderabad, Pakistan"]
    assert zone_of_ann() == ""
    club.tap(club.ann, "Pakistan")
    assert zone_of_ann() == "Asia/Karachi"


def test_a_far_larger_namesake_is_taken_and_the_other_is_still_offered(club):
    assert "London, United Kingdom" in club.say(club.ann, "/settings zone London")
    assert zone_of_ann() == "Europe/London"
    club.tap(club.ann, "London, Canada")
    assert zone_of_ann() == "America/Toronto"


def test_each_city_on_offer_takes_one_tap(club):
    club.say(club.ann, "/settings zone")
    offer = club.last(club.ann)
    for city in offer.buttons[:-1]:
        club.press(club.ann, offer, city.data)
        assert zone_of_ann().endswith(city.text.replace(" ", "_"))


@pytest.mark.parametrize("typed", ["22h à 7h", "van 22 tot 7 uur", "10 p.m - 7 a.m", "2200-0700"])
def test_quiet_hours_in_other_words(db, typed):
    player = Player.objects.create()
    preferences.set_quiet_hours(player, typed)
    assert (player.quiet_from, player.quiet_until) == (time(22), time(7))


def test_a_vacation_and_a_language_in_other_words(club):
    assert "on vacation until" in club.say(club.ann, "/vacation 5 jours")
    for typed, code in (("francais", "fr"), ("nl-BE", "nl")):
        club.say(club.ann, f"/language {typed}")
        assert Player.objects.get(name="Ann").chosen_language == code


def test_a_regional_language_can_be_added(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("pt", "Português")]
    tags = "pt-BR", "pt-pt", "fr-CA", "tlh", ""
    assert list(map(languages.nearest, tags)) == ["pt-br", "pt", "fr", "en", "en"]
