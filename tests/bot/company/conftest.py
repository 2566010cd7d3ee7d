import pytest

from tests.bot.words.conftest import auction, deal, opening  # noqa: F401
from tests.bot.words.secrecy import RackSecrecy


@pytest.fixture(params=["red7", "words"])
def either(request, club):
    """A match of each game, with Ann to move against Bob, and a turn for each of them."""
    if request.param == "red7":
        return request.getfixturevalue("duel")(), "/play R5", "/play R6"
    club.secrecy = RackSecrecy(club.telegram)
    return request.getfixturevalue("auction")(), "/pass", "/pass"


@pytest.fixture
def hand(club):
    """The newest hand or result in someone's chat."""

    def newest(user):
        marks = "more:", "show:", "again:", "end:"
        return next(
            message
            for message in reversed(user.chat.messages)
            if any((button.data or "").startswith(marks) for button in message.buttons)
        )

    return newest


@pytest.fixture
def talk(club, hand):
    return lambda user, text: club.say(user, text, reply_to=hand(user))
