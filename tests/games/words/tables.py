"""Set positions. A tile is a letter and a suit: FC is the F of clubs."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from itertools import chain, zip_longest

import pytest

from games.words import (
    DICTIONARY,
    WORDS,
    Direction,
    IllegalStep,
    Match,
    Phase,
    Square,
    Suit,
    Tile,
    Verb,
    dictionary,
    placements,
)
from games.words.computer.play import WORK, highest, placed_ways
from games.words.computer.search import search
from games.words.deal import FROM_EACH_BAG, rack_size
from games.words.placements import ways
from games.words.position import Position
from games.words.tiles import names, parse_tiles, without

BOX = WORDS.read_rules({})

# The rulebook's example: MOINERVPA, TMUSAISSE, PIEOLAELN and PXREOTJEA.
EXAMPLE = (
    "MC OC IC NC EC RC VC PC AS",
    "TS MS UC SD AD IS SD SH ED",
    "PD ID ES OD LS AH ES LD NH",
    "PH XH RH EH OH TH JD ES AS",
)
EXAMPLE_CALLS = ("bid 3D", "bid 3S", "bid 4C", "bid 4NT", "pass", "bid 5S", "pass", "pass", "pass")
EXAMPLE_WORDS = (
    "word H8 across PAON CSCC",
    "word J7 down SOUMIS DCSSD",
    "word G11 across POLIE DDSS",
    "word F13 across PROJET HHHDHH",
    "word K5 down REIN CCC",
    "word F13 across PROJETAT DS",
    "word D14 across LAIE DHDS",
    "word F12 down EPIA SS",
)


def deal(players, *racks, bags=BOX.tiles):
    """Racks that start with those tiles and are filled from the bags. With 3, the dummy is last."""
    piles = [parse_tiles(rack) for rack in racks] + [()] * 4
    chosen = sum(piles, ())
    spare, counts = without(bags, chosen), Counter(tile.suit for tile in chosen)
    by_suit = (
        [tile for tile in spare if tile.suit is suit][: FROM_EACH_BAG - counts[suit]]
        for suit in Suit
    )
    fill = filter(None, chain(*zip_longest(*by_suit)))
    size = rack_size(players)
    full = [
        names([*pile, *(next(fill) for _ in range(size - len(pile)))])
        for pile in piles[: 36 // size]
    ]
    return {"racks": full[:players]} | ({"dummy": full[3]} if players == 3 else {})


def begin(players, *racks):
    return WORDS.begin(BOX, deal(players, *racks))


def after(match, *steps):
    return reduce(Match.then, steps, match)


def settled(match, *calls):
    """After those calls, and the passes that end the auction."""
    match = after(match, *calls)
    while match.phase is Phase.AUCTION:
        match = match.then("pass")
    return match


def skipped_out(match):
    while match.turn is not None:
        match = match.then(match.giving_up)
    return match


def next_deal(match):
    return match.next_round(deal(match.players, bags=match.bags))


def example(turns=0):
    return after(begin(4, *EXAMPLE), *EXAMPLE_CALLS, *EXAMPLE_WORDS[:turns])


def spot(text):
    square, direction, letters = text.split()
    return Square.parse(square), Direction(direction), letters


def position(rack, *words, **how):
    """A rack, and a board with words such as "H8 across VU"."""
    board = {
        square.along(direction, index): Tile(letter, Suit.CLUBS)
        for square, direction, letters in map(spot, words)
        for index, letter in enumerate(letters)
    }
    return Position(BOX, board, parse_tiles(rack), **how)


def choices(position, text):
    return ways(position, *spot(text), DICTIONARY)


def typed(match, text):
    return placements(match.view(match.turn), *spot(text))


def holding(match, seat, rack):
    """With that rack, whatever was dealt."""
    racks = list(match.table.racks)
    racks[seat] = parse_tiles(rack)
    return replace(match, table=replace(match.table, racks=tuple(racks)))


def small_dictionary(folder, *words):
    path = folder / "small.sqlite3"
    dictionary.write(path, [(word, word.lower()) for word in words])
    return dictionary.Dictionary(lambda: path)


@contextmanager
def refused(reason, detail=""):
    with pytest.raises(IllegalStep) as caught:
        yield
    assert (caught.value.code, caught.value.detail) == (reason, detail)


def random_step(match, random):
    view = match.view(match.turn)
    if view.phase is Phase.AUCTION:
        doubles = [Verb.DOUBLE] * view.may_double
        return str(random.choice([Verb.PASS] * 6 + [*view.legal_bids[:3], *doubles]))
    found = search(view.position(), DICTIONARY.nodes, 3000, 9)
    if not found or random.random() < 0.1:
        return "skip"
    # Chance alone seldom lengthens a word.
    longer = [each for each in found if len(each.letters) > len(each.new) + 1]
    word = random.choice(longer if longer and random.random() < 0.5 else found)
    return random.choice(placed_ways(view.position(), word)).step


def wander(players, random, resigning=0):
    """Every moment of a random match, each with the deal or the step that led to it."""
    cause = WORDS.shuffle(BOX, players, random)
    match = WORDS.begin(BOX, cause)
    yield match, cause
    while match.places is None:
        if match.turn is None:
            match = match.next_round(cause := match.shuffle(random))
        elif random.random() < resigning:
            match = match.then(cause := f"resign {random.choice(match.staying)}")
        else:
            match = match.then(cause := random_step(match, random))
        yield match, cause


def best_word(view):
    return highest(view.position(), WORK)
