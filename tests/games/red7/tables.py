"""Set positions for tests, and players that need no thought."""

from games.red7 import Deal, Draft, Match, Record, Round, Rules, Standing, Step, Verb, view
from games.red7.history import play_on
from games.red7.notation import read_deal, read_rules
from games.red7.steps import PASS, parse_steps


def deal(*seats, **more):
    """Each seat is written "hand / palette"."""
    hands, palettes = zip(*(seat.split("/") for seat in seats), strict=True)
    return read_deal({"hands": list(hands), "palettes": list(palettes), **more})


def table(*seats, deck="", rule="R", turn=0, **rules):
    return Match.begin(read_rules(rules), deal(*seats, deck=deck, rule=rule, turn=turn))


def steps(text):
    return parse_steps(text.split(", ") if text else [])


def play(match, text):
    for step in steps(text):
        match = match.apply(step)
    return match


def legal(match):
    return sorted(map(str, match.legal_steps))


def draft(match, text=""):
    return Draft.of(view(match, match.position.turn), steps(text))


def random_turn(match, random):
    return random.choice(list(draft(match).safe_turns()) or [(PASS,)])


def thrifty_turn(match, random=None):
    def cost(turn):
        cards = [step.card for step in turn if step.card]
        return len(cards), sum(cards)

    return min(draft(match).safe_turns(), key=cost, default=(PASS,))


def first_deal(players, random) -> Deal:
    return Standing((0,) * players).shuffle(random)


def wander(rules: Rules, players, random):
    """Yields each position of a match of random legal steps, with its record so far."""
    rounds = [Round(first_deal(players, random))]
    match = Match.begin(rules, rounds[0].deal)
    while True:
        yield match, Record(rules, tuple("NESW"[:players]), tuple(rounds))
        if match.over:
            return
        if match.position.turn is None:
            rounds.append(Round(match.next_standing.shuffle(random)))
            match = match.next_round(rounds[-1].deal)
            continue
        step = random.choice(match.legal_steps)
        if random.random() < 0.01 and not match.position.phase.owes_action:
            step = Step(Verb.RESIGN, seat=random.choice(match.standing.remaining))
        match = match.apply(step)
        rounds[-1] = Round(rounds[-1].deal, (*rounds[-1].steps, step))


def play_through(match, steps):
    """The match after the steps, and the turns that they made."""
    turns = ()
    for step in steps:
        match, turns = play_on(match, turns, step)
    return match, list(turns)
