from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import islice
from random import Random

import pytest
from django.utils import translation
from django.utils.translation import trans_real
from PIL import Image
from PIL.ImageColor import getrgb

from bot.red7.pictures import SUITS, cards, draw, parts, strip
from bot.ui.pictures import lettering
from bot.ui.pictures.sheet import Sheet
from games.red7 import Card, Colour, Match, Rules
from games.red7.web import wording
from tests.bot.ui.pictures.scenes import gallery, match_at, picture_of, whole_match
from tests.catalogues import OURS
from tests.games.red7.tables import first_deal

GALLERY = gallery()


@pytest.fixture
def written(monkeypatch):
    """Draws a picture, and gives each text on it with its left and right ends and its middle."""
    write, texts = Sheet.write, []

    def record(sheet, line, x, middle, ink, *, on, align=0):
        if sheet.image.width == 720:
            left = x - round(line.width * align)
            texts.append((line.text, left, left + line.width, middle))
        write(sheet, line, x, middle, ink, on=on, align=align)

    def texts_of(picture):
        texts.clear()
        draw(picture)
        return list(texts)

    monkeypatch.setattr(Sheet, "write", record)
    return texts_of


@pytest.mark.parametrize("name", GALLERY)
def test_a_picture_is_small_and_fits_a_preview(name):
    png = draw(GALLERY[name])
    image = Image.open(BytesIO(png))
    assert len(png) <= 60_000
    assert 0.55 <= image.height / image.width <= 1.25
    assert image.convert("RGB").getpixel((2, 2)) == getrgb(SUITS[GALLERY[name].view.rule].hex)


@pytest.mark.parametrize("seat", [None, 0, 2])
def test_hidden_cards_change_nothing(seat):
    random = Random(1)
    deal = first_deal(4, random)
    others = [at for at in range(4) if at != seat]
    hidden = [card for at in others for card in sorted(deal.hands[at])] + list(deal.deck)
    random.shuffle(hidden)
    hands = [
        hand if at == seat else frozenset(hidden.pop() for _ in hand)
        for at, hand in enumerate(deal.hands)
    ]
    redealt = replace(deal, hands=tuple(hands), deck=tuple(hidden))

    def drawn(deal, seat):
        return draw(picture_of(Match.begin(Rules(), deal), seat=seat))

    assert drawn(deal, seat) == drawn(redealt, seat)
    assert drawn(deal, 1) != drawn(redealt, 1)


def test_each_public_fact_changes_the_picture():
    picture = GALLERY["four-hand"]
    view = picture.view
    views = [
        view,
        replace(view, turn=2),
        replace(view, rule=Colour.BLUE),
        replace(view, out=frozenset({3})),
        replace(view, hand=view.hand - {Card.R7}),
        replace(view, hand_sizes=(1, 7, 2, 5)),
        replace(view, palettes=(*view.palettes[:3], frozenset({Card.I1, Card.O5}))),
        replace(view, standing=replace(view.standing, scores=(9, 24, 1, 17))),
    ]
    views.append(replace(view, deck_size=9))
    pictures = [replace(picture, view=view) for view in views]
    pictures += [replace(picture, last_move=None), replace(picture, title="#13")]
    assert len(set(map(draw, pictures))) == len(pictures)


def test_only_counting_cards_are_raised():
    match = match_at("G4 R7 | Y3", "O1 | V1", "G")
    image = Image.open(BytesIO(draw(picture_of(match)))).convert("RGB")

    def top(colour):
        below_banner = (
            y
            for y in range(parts.BANNER, image.height)
            for x in range(290, 450, 8)
            if image.getpixel((x, y)) == getrgb(SUITS[colour].hex)
        )
        return next(below_banner)

    assert top(Colour.RED) - top(Colour.GREEN) == cards.RAISE


def test_a_rounds_end_tells_the_gain_and_ranks_the_totals(written):
    texts = [text for text, *_ in written(GALLERY["end"])]
    assert "+16" in texts
    assert [text for text in texts if "/" in text] == ["30/30", "21/30", "9/30", "5/30"]


def test_the_leaders_stake_is_drawn_and_a_match_point_named(written):
    for score, match_point in (32, False), (33, True):
        match = match_at("R7 | Y5", "O1 | V1", scores=(score, 0))
        texts = [text for text, *_ in written(picture_of(match))]
        assert [text for text in texts if text.startswith("+")] == ["+7"]
        assert ("Match point" in texts) == match_point


def test_nothing_is_at_stake_on_a_finished_matchs_table(written):
    match = match_at("R7 | Y5", "O1 | V1", scores=(33, 0))
    table = replace(picture_of(match, "play O1, end, pass"), ended=False)
    texts = [text for text, *_ in written(table)]
    assert "40/40" in texts
    assert [text for text in texts if text.startswith("+") or text == "Match point"] == []


def test_the_strip_names_the_leader_under_each_rule(monkeypatch):
    cells, cell = [], strip._cell

    def record(rule, name, mine):
        cells.append((rule.value, name.text, mine))
        return cell(rule, name, mine)

    monkeypatch.setattr(strip, "_cell", record)
    draw(picture_of(match_at("R7 | Y5 Y4", "O1 | V1"), seat=0, names=("Ann", "Bob")))
    assert [name for _rule, name, _mine in cells] == ["You", "You", "Bob", "Bob", "You", "Bob", "–"]
    assert "".join(rule for rule, _name, mine in cells if mine) == "ROB"


def test_news_and_notes_are_written_out(written):
    texts = " ".join(text for text, *_ in written(GALLERY["news"]))
    assert "North had no way to lead" in texts
    assert "won round 2 with" in texts
    assert "Another time-out forfeits the match." in texts


def test_a_name_takes_a_colon_where_its_deeds_make_no_sentence(written):
    with translation.override("ru"):
        assert "North:" in [text for text, *_ in written(GALLERY["news"])]


def test_a_round_can_be_won_without_a_counting_card(written):
    picture = picture_of(match_at("R7 | Y5", "O1 | V1", "G"), "pass")
    texts = [text for text, *_ in written(picture)]
    assert texts[texts.index("Winner of the round") + 1 :][:2] == ["Éloïse", "+0"]


def test_basic_scoring_shows_no_scores(written):
    for name in "basic-nobody-leads", "end-basic":
        assert not [text for text, *_ in written(GALLERY[name]) if text[0] in "+0"]


@pytest.mark.parametrize("name", GALLERY)
def test_longer_words_neither_collide_nor_leave_the_picture(name, written, monkeypatch):
    monkeypatch.setattr(
        trans_real.DjangoTranslation, "gettext", lambda _, text: text + "w" * (len(text) * 2 // 3)
    )
    texts = written(replace(GALLERY[name], title="A title that goes on and on " * 3))
    assert any("ww" in text for text, *_ in texts)
    for text, left, right, middle in texts:
        assert 0 < left <= right < 720, text
        assert not [other for other, start, _, y in texts if y == middle and left < start < right]


@pytest.mark.parametrize("language", ["en", *map(translation.to_language, OURS)])
def test_no_rule_is_cut_short(language, written):
    picture = GALLERY["two"]
    with translation.override(language):
        for rule in Colour:
            texts = written(replace(picture, view=replace(picture.view, rule=rule)))
            assert wording.meaning(rule).lower() in [text.lower() for text, *_ in texts]


def test_a_turn_too_long_for_its_line_keeps_its_end(written):
    texts = [text for text, *_ in written(GALLERY["alike"])]
    assert "took" in texts
    assert "played" not in texts


def test_threads_draw_what_one_thread_draws():
    pictures = list(islice(whole_match(4, seed=2), 24))
    expected = [draw(picture) for picture in pictures]
    lettering.render.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, pictures)) == expected
