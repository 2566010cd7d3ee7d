from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.ui.pictures.winners_card import Card, Side, Won, draw
from games.matches.models import Seat
from tests.bot.screens.heights import height_of_last
from tests.bot.words.secrecy import RackSecrecy


def test_everyone_gets_a_card_that_names_the_players(club, win, other_ann, cards):
    win(club.ann, other_ann)
    assert [card.names for card in cards] == [("Ann (1)", "Ann (2)")] * 3
    first, second = cards[0].sides
    assert (first.won, second.won, second.note) == (True, False, "resigned")
    assert cards[0].tally == ((0, 1), (1, 0))
    ann, other = (club.heard(each, "🏆")[0].photo for each in (club.ann, other_ann))
    assert ann == other is not None


def test_no_points_earn_no_medal(club, win):
    club.say(club.ann, "/settings pictures off")
    win(club.ann, club.bob)
    assert " · Bob 0 (resigned)\n" in club.heard(club.group, "🏆")[0].text
    text = club.heard(club.ann, "🏆")[0].text
    assert "\n2. Bob: 0" in text
    assert ("🥇" in text) == bool(club.match.seating[0].score)


def test_the_card_has_every_round_and_the_best(club, stack, cards):
    stack("R5 O1 / V2", "O2 / Y3")
    stack("O2 / Y4", "R7 O1 / V1")
    stack("R6 O1 / V2", "O2 / Y3")
    club.say(club.bob, "/settings pictures off")
    club.begin(club.ann, club.bob, options="target=11")
    for player, card in (club.ann, "R5"), (club.bob, "R7"), (club.ann, "R6"):
        club.say(player, f"/play {card}")
    card = cards[0]
    assert [(won.seats, won.points) for won in card.rounds] == [((0,), 5), ((1,), 7), ((0,), 6)]
    assert (card.best.title, card.best.seats, card.best.points) == ("Best round: 2", (1,), 7)
    assert [side.score for side in card.sides] == ["11", "7"]
    assert "1. Ann +5\n2. You +7 ⭐\n3. Ann +6" in club.heard(club.bob, "🏆")[0].text
    assert "reached.\n🥇 Ann: 11\n🥈 You: 7" in club.heard(club.bob, "🏆")[0].text
    assert "went out.\nAnn 11 · Bob 7\n📊" in club.heard(club.group, "🏆")[0].text


def test_a_result_for_two_fits_a_phone_with_a_line_of_talk(club, stack, page):
    for card in ("R7", "R6"):
        stack(f"{card} O1 / V2", "O2 / Y3")
    club.begin(club.ann, club.bob, options="target=12")
    for card in ("R7", "R6"):
        club.say(club.ann, f"/play {card}")
    club.say(club.bob, "good game", reply_to=club.last(club.bob))
    assert "good game" in club.last(club.ann).text
    assert 400 < height_of_last(club, page, club.ann) <= 700


def test_a_basic_match_shows_the_winning_palette_and_no_scores(club, stack, cards):
    stack("R5 O1 / V2", "O2 / Y3")
    club.begin(club.ann, club.bob, options="scoring=basic")
    club.say(club.ann, "/play R5")
    assert (cards[0].best.title, cards[0].rounds) == ("Winning palette", ())
    assert not any(side.score for side in cards[0].sides)


def test_partners_win_together(club, cards):
    club.secrecy = RackSecrecy(club.telegram)
    club.begin(*club.friends, options="game=words")
    for loser in club.bob, club.dan:
        club.say(loser, "/resign")
        club.tap(loser, "Yes, resign")
    assert [(side.seats, side.won) for side in cards[0].sides] == [((0, 2), True), ((1, 3), False)]
    assert cards[0].verdict == "win the match"
    assert club.heard(club.group, "🏆")[0].text.endswith("Ann 1 · Cat 1 · Bob 0 · Dan 0")


@pytest.mark.parametrize(("place", "winners"), [(1, 2), (None, 0)])
def test_a_card_drawn_after_a_ruling_follows_it(club, win, cards, place, winners):
    win(club.ann, club.bob)
    Seat.objects.update(place=place)
    club.tap(club.ann, "Why?" if club.match.game == "red7" else "Details")
    club.tap(club.ann, "‹ Back")
    assert sum(side.won for side in cards[-1].sides) == winners
    assert not winners or cards[-1].verdict == "share the win"


def test_a_card_is_no_taller_for_many_rounds():
    sides = tuple(Side((seat,), "200", seat == 0, "") for seat in range(4))
    card = Card("Red7 #1", "", ("Maximiliana" * 9,) * 4, "wins the match", sides, (), None)
    sizes = set()
    for count in 1, 20, 400:
        rounds = tuple(Won((number % 4,), 28) for number in range(count))
        sizes.add(Image.open(BytesIO(draw(replace(card, rounds=rounds)))).size)
    assert len(sizes) == 1
