import pytest

from bot.ui import winners_card
from bot.ui.pictures import ranking
from tests.bot.words.secrecy import RackSecrecy


@pytest.fixture(params=["red7", "words"])
def win(request, club):
    """Plays a match of each game, which the first player wins as the others resign."""
    if request.param == "words":
        club.secrecy = RackSecrecy(club.telegram)

    def win(*players, **how):
        club.begin(*players, options=f"game={request.param}", **how)
        for loser in players[1:]:
            club.say(loser, "/resign")
            club.tap(loser, "Yes, resign")
        return club.match

    return win


@pytest.fixture
def other_ann(club):
    """She has no username."""
    user = club.telegram.add_user("Ann")
    club.group.statuses[user.id] = "member"
    return user


def _noting(monkeypatch, module):
    drawn, draw = [], module.draw
    monkeypatch.setattr(module, "draw", lambda *what: drawn.append(what[-1]) or draw(*what))
    return drawn


@pytest.fixture
def cards(monkeypatch):
    """What each winner's card was drawn from."""
    return _noting(monkeypatch, winners_card)


@pytest.fixture
def rankings(monkeypatch):
    return _noting(monkeypatch, ranking)
