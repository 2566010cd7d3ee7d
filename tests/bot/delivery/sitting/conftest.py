import pytest

from tests.bot.delivery.sitting.phone import Phone


@pytest.fixture
def bobs(club, duel):
    """So many matches in which Ann is to move, and the phone of Bob, who has gone away."""

    def begin(count, options=""):
        matches = [duel(options) for _ in range(count)]
        club.say(club.bob, f"/hand {matches[0]}")
        club.go_away()
        return matches, Phone(club, club.bob)

    return begin


@pytest.fixture
def ann_plays(club):
    def play(*matches, turn="R5"):
        for match in matches:
            club.say(club.ann, f"/play {match} {turn}")

    return play
