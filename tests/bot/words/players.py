"""Players who finish whatever turn is theirs, with the buttons and the commands that people use."""

from games.matches.replay import replay
from games.words import Phase
from tests.games.words.tables import best_word


def movers_view(club):
    state = replay(club.match).state
    return state.view(state.turn)


def take_turn(club, random):
    mover, view = club.mover, movers_view(club)
    if view.phase is Phase.AUCTION:
        _call(club, mover, view, random)
    elif (best := best_word(view)) and random.random() < 0.9:
        word = best.word
        club.say(mover, f"/word {word.square} {word.direction} {word.letters.lower()}")
        if others := [label for label in club.labels(mover) if "·" in label]:
            club.tap(mover, random.choice(others))
        club.tap(mover, "Place it for")
    else:
        club.tap(mover, "Place nothing")
        club.tap(mover, "Place nothing")


def _call(club, mover, view, random):
    if view.contract is None or (view.legal_bids and random.random() < 0.2):
        club.tap(mover, random.choice(club.labels(mover)[: min(3, len(view.legal_bids))]))
        club.tap(mover, "Bid ")
    elif view.may_double and random.random() < 0.2:
        club.tap(mover, "Double")
        club.tap(mover, "Double")
    else:
        club.tap(mover, "Pass")
