import pytest

from games.words import WORDS
from tests.bot.words.secrecy import RackSecrecy

# Nine of each suit. Ann can place FOUET in black, and Bob can add an S.
ANN = "FC OC UC EC TC ES OS TS US AC AD AH ED EH ID IH LD LH"
BOB = "SS SC RC NC IS NS AS RS SD SH RD RH ND NH TD TH UD OH"


@pytest.fixture
def club(club):
    club.secrecy = RackSecrecy(club.telegram)
    return club


@pytest.fixture
def deal(monkeypatch):
    """Fixes the racks of the next match's first deal."""
    return lambda *racks: monkeypatch.setattr(WORDS, "shuffle", lambda *_: {"racks": list(racks)})


@pytest.fixture
def auction(club, deal):
    """Ann is to call first, against Bob."""

    def begin(options=""):
        deal(ANN, BOB)
        return club.begin(club.ann, club.bob, options=f"game=words {options}")

    return begin


@pytest.fixture
def opening(club, auction):
    """Bob has the contract, 3 clubs, and Ann is to place the first word."""

    def begin(options=""):
        auction(options)
        club.tap(club.ann, "Pass")
        club.say(club.bob, "/bid 3C")
        club.tap(club.bob, "Bid 3")
        club.tap(club.ann, "Pass")
        club.tap(club.bob, "Pass")
        return club.match

    return begin
