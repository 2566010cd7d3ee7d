"""What can only mean one thing is taken to mean it."""

import pytest

from bot.words import typed
from games.players import zones
from games.players.models import Player


@pytest.mark.parametrize(
    ("text", "step"),
    [("/play R7 {}", "play R7"), ("/pass {}", "pass"), ("#{} /play R7", "play R7")],
)
def test_a_match_can_be_named_first_or_by_a_bare_number(club, duel, text, step):
    other, meant = duel(), duel()
    club.say(club.ann, text.format(meant.pk))
    assert (club.steps(other), club.steps(meant)[0]) == ([], step)


def test_a_bare_number_that_is_no_match_of_theirs_is_refused(club, duel):
    match = duel()
    assert "I don't know" in club.say(club.ann, f"/pass {match.pk + 1}")
    assert club.steps(match) == []


@pytest.mark.parametrize("options", ["target 20 actions on", "Target: 20, actions=on"])
def test_an_option_needs_no_equals_sign(club, options):
    spelt_out = club.lobby(club.bob, options="target=20 actions=on")
    table = club.lobby(club.ann, options=options)
    assert table != spelt_out
    assert table.rules == spelt_out.rules


def test_a_language_can_be_named_in_any_of_ours(club):
    for name, code in {
        "Frans": "fr",
        "néerlandais": "nl",
        "anglais": "en",
        "Français": "fr",
    }.items():
        club.say(club.ann, f"/language {name}")
        assert Player.objects.get(name="Ann").speaks == code


@pytest.mark.parametrize("text", ["four hearts", "quatre cœurs", "harten vier"])
def test_a_bid_can_be_spelt_out(text):
    assert typed.read("bid", text) == typed.read("bid", "4H")


@pytest.mark.parametrize(
    ("place", "zone"),
    [
        ("Belgique", "Europe/Brussels"),
        ("België", "Europe/Brussels"),
        ("Nederland", "Europe/Amsterdam"),
        ("Suisse", "Europe/Zurich"),
        ("Deutschland", "Europe/Berlin"),
        ("Duitsland", "Europe/Berlin"),
        ("Londres, Royaume-Uni", "Europe/London"),
    ],
)
def test_a_country_can_be_named_in_our_languages_or_its_own(place, zone):
    assert [city.zone for city in zones.meant(place)] == [zone]


def test_a_player_called_you_is_not_taken_for_the_reader(club, duel):
    club.bob.first_name = "You"
    duel()
    assert "against You (2)" in club.last(club.ann).text
    assert "You (2) leads with" in club.table().text
