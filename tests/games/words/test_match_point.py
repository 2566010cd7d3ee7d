from dataclasses import replace

import pytest

from games.words import parse_step
from games.words.contract import Contract
from games.words.stakes import at_match_point
from games.words.view import Phase, View
from tests.games.words.tables import example


def seen(monkeypatch, scores, tricks, deal=3, resigned=()):
    """Seat 0 plays for four tricks. In the last deal that makes 10; one short costs 10, two 20."""
    view = example(2).view(None)
    assert view.phase is Phase.PLAY
    contract = Contract(parse_step("bid 4C"), 0, len(scores))
    monkeypatch.setattr(View, "contract", contract)
    monkeypatch.setattr(View, "tricks", tricks)
    return replace(view, round=deal, scores=scores, resigned=frozenset(resigned))


@pytest.mark.parametrize(
    ("scores", "tricks", "seats"),
    [
        ((0, 0), (3, 0), (0,)),
        ((0, 0), (2, 0), ()),
        ((0, 0), (4, 0), ()),  # already won
        ((0, 0), (1, 3), (1,)),
        ((0, 0), (3, 3), (0, 1)),
        ((0, 10), (3, 0), ()),  # the contract would only draw level
        ((0, 10), (4, 0), (0,)),
        ((15, 0), (2, 0), (0,)),  # one short is enough
        ((0, 5, 0), (0, 3), (1,)),
        ((0, 0, 0), (0, 3), ()),  # the defenders would share the win
        ((0, 0, 0, 0), (3, 1), (0, 2)),
    ],
)
def test_match_point_is_one_trick_from_a_sure_win(monkeypatch, scores, tricks, seats):
    assert at_match_point(seen(monkeypatch, scores, tricks)) == seats


def test_only_the_last_deal_has_a_match_point(monkeypatch):
    assert at_match_point(seen(monkeypatch, (0, 0), (3, 0), deal=2)) == ()


def test_the_points_of_someone_who_has_resigned_are_no_obstacle(monkeypatch):
    assert at_match_point(seen(monkeypatch, (0, 90, 0), (3, 0), resigned=[1])) == (0,)
