"""Pictures to test, to measure and to look at."""

from dataclasses import replace
from random import Random

from bot.red7.pictures import Picture
from bot.ui.news import ROUND_OVER, Item, Weight
from games.red7 import Actions, Colour, Deal, Ending, Match, Rules, Scoring, Standing, Step, view
from games.red7.cards import parse_cards
from tests.games.red7.tables import first_deal, play_through, random_turn

NAMES = ("North", "Éloïse", "🤖 Hard", "Дмитрий")
ADVANCED = Rules()


def match_at(palettes, hands, rule="R", scores=None, rules=ADVANCED, deck="", resigned=()):
    """Piles are written with a bar between seats. Seat 0 is to move."""
    piles = [
        tuple(frozenset(parse_cards(pile)) for pile in text.split("|"))
        for text in (hands, palettes)
    ]
    deal = Deal(*piles, parse_cards(deck), Colour(rule), 0)
    standing = Standing(scores or (0,) * len(deal.hands), frozenset(resigned))
    return Match.at_round(3, rules, standing, deal)


def picture_of(match, steps="", seat=None, names=NAMES):
    match, turns = play_through(match, [Step.parse(step) for step in steps.split(", ") if step])
    return _picture(match, turns, seat, names)


def _picture(match, turns, seat, names):
    shown = tuple("You" if at == seat else name for at, name in enumerate(names))
    return Picture(
        view(match, seat),
        shown[: len(match.standing.scores)],
        f"#12 · round {match.round}",
        turns[-1] if turns else None,
        ended=match.position.turn is None,
        departures=("timed out",) * 4,
    )


def whole_match(players, seed, names=NAMES):
    """After every turn of a random match: the group's picture and the next mover's."""
    random = Random(seed)
    match = Match.begin(Rules(actions=Actions.V1_3), first_deal(players, random))
    while not match.over:
        if match.position.turn is None:
            match = match.next_round(match.next_standing.shuffle(random))
        match, turns = play_through(match, random_turn(match, random))
        yield _picture(match, turns, None, names)
        if match.position.turn is not None:
            yield _picture(match, turns, match.position.turn, names)


def gallery():
    two = match_at("O2 R7 | B6 Y3 V1", "G4 G1 Y5 I3 V6 | V7 R6 O5 I2", scores=(18, 12))
    four = match_at(
        "B2 O6 | Y3 I4 V4 | R5 G5 B7 | I1 O3",
        "Y2 G7 R1 | R7 O1 Y6 G2 B4 I5 V3 | V6 V7 | R3 R4 G1 G3",
        scores=(9, 24, 0, 17),
    )
    long = match_at(
        "R1 R3 O3 Y3 G3 B3 I3 V3 O2 Y4 G5 B6 I7 V7 R6 | R2 O1 Y1 G1 B1 I1 V1 O4 Y5 G6 B7 R7"
        " | R4 O5 Y6 G7 B2 I2 V2 R5 | O6",
        "O7 Y2 Y7 G2 G4 B4 B5 I4 I5 I6 | V4 | V5 | V6",
        rule="I",
        scores=(29, 3, 14, 21),
    )
    basic = match_at("R7 | Y5 | B7", "O1 V2 | O4 G3 | I1", "V", rules=Rules(Scoring.BASIC))
    thinned = match_at(
        "B2 O6 | Y3 I4 V4 R2 G6 | R5 | ",
        "Y2 | R7 O1 | V6 | ",
        "G",
        (9, 14, 21, 5),
        resigned=[3],
    )
    no_target = Rules(actions=Actions.V1_3, ending=Ending.DECK)
    chain = match_at("B2 | Y3 I4 O6 V7 G6 B1", "G5 R5 O5 R1 Y4 | V2", "O", (51, 38), no_target)
    alike = ("Maximiliana Featherstonehaugh-Smith", "Maximiliana Featherstonehaugh-Jones")
    foreign = ("李小龙", "محمد", "🌸 Zoë Nguyễn 🌸", "🤖 Easy (2)")
    news = (
        Item(1, "played ❤️R5, played 🧡O5, played 💛Y7, shed 💚G2 to the canvas", "played ❤️R5"),
        Item(0, "had no way to lead and went out", "had no way to lead", Weight.OWN),
        Item(1, "won round 2 with ❤️R5 🧡O5: 10 points", "", Weight.ROUND, ROUND_OVER),
    )
    notes = ("⚠️ Another time-out forfeits the match.",)
    return {
        "news": replace(picture_of(two, "play G4, discard G1", seat=1), news=news, notes=notes),
        "two": picture_of(two, "play G4, discard G1"),
        "two-hand": picture_of(two, "play G4, discard G1", seat=1),
        "four-hand": picture_of(four, "play Y2, discard G7", seat=1),
        "longest": picture_of(long, seat=0),
        "foreign": picture_of(four, "play Y2, end", names=foreign),
        "alike": picture_of(chain, "play G5, play R5, play O5, play R1, take O6, end", names=alike),
        "basic-nobody-leads": picture_of(basic, seat=0),
        "resigned": picture_of(thinned, "pass", names=(alike[0], "Αλέξανδρος", "कमल", "West")),
        "end": picture_of(thinned, "pass, play R7, end, pass"),
        "end-two": picture_of(two, "play G4, discard G1, pass", names=alike),
        "end-basic": picture_of(basic, "play V2, end, pass, pass"),
    }
