"""What `red7 replay` prints of Red7, every hand open: a story, or the final position."""

from collections.abc import Iterator, Sequence

from games.core.reading import Json
from games.red7.cards import names, points
from games.red7.history import Turn
from games.red7.match import Match
from games.red7.steps import Verb

_TOLD = {
    Verb.PLAY: "plays {}",
    Verb.TAKE: "takes {} to the deck",
    Verb.CANVAS: "sheds {} to the canvas",
    Verb.DECK: "sheds {} to the deck",
    Verb.DISCARD: "discards {}",
    Verb.PASS: "passes",
    Verb.RESIGN: "resigns",
}


def summary(match: Match) -> Json:
    position = match.position
    return {
        "round": match.round,
        "turn": position.turn,
        "rule": position.rule,
        "leader": position.leader,
        "out": sorted(position.out),
        "hands": [names(hand) for hand in position.hands],
        "palettes": [names(palette) for palette in position.palettes],
        "counting": [names(position.counting(seat)) for seat in range(len(position.hands))],
        "scores": list(match.standing.scores),
        "legal": sorted(map(str, match.legal_steps)),
        "winners": match.winners,
    }


def story(
    players: Sequence[str], rounds: Sequence[tuple[Match, Sequence[Turn], Match]]
) -> Iterator[str]:
    """From each round as it was dealt, its turns, and the round as they left it."""
    final = rounds[-1][2]
    rules = final.rules
    goal = f" to {final.target}" if final.target else ""
    ending = f", {rules.ending} ending" if rules.advanced else ""
    yield f"{', '.join(players)}: {rules.scoring}{goal}{ending}, action cards {rules.actions}"
    for dealt, turns, left in rounds:
        yield f"\nRound {dealt.round}"
        yield from _table(dealt, players)
        yield from (f"  {_turn(turn, players)}" for turn in turns)
        if (winner := left.position.winner) is not None:
            yield f"  {players[winner]} wins the round{_scoring(left, players)}."
    if final.winners:
        winners = " and ".join(players[seat] for seat in final.winners)
        yield f"\n{winners} {'wins' if len(final.winners) == 1 else 'share'} the match."
    elif final.position.turn is None:
        yield "\nThe next round is to be dealt."
    else:
        yield f"\n{players[final.position.turn]} is to move."
        yield from _table(final, players)


def _table(match: Match, players: Sequence[str]) -> Iterator[str]:
    position, width = match.position, max(map(len, players))
    for seat in position.still_in:
        palette, hand = names(position.palettes[seat]), names(position.hands[seat])
        yield f"  {players[seat]:{width}}  palette {palette or '-'}, hand {hand or '-'}"
    leader = position.leader
    lead = "nobody leads"
    if leader is not None:
        lead = f"{players[leader]} leads with {names(position.counting(leader))}"
    yield f"  The rule is {position.rule.name.title()}; {lead}."


def _turn(turn: Turn, players: Sequence[str]) -> str:
    deeds = [_TOLD[step.verb].format(step.card) for step in turn.steps if step.verb in _TOLD]
    deeds += ["draws"] * turn.draws
    if turn.rule:
        deeds.append(f"makes the rule {turn.rule.name.title()}")
    if turn.out:
        deeds.append("is out")
    return f"{players[turn.seat]} {', '.join(deeds) or 'ends the turn'}."


def _scoring(match: Match, players: Sequence[str]) -> str:
    if not match.rules.advanced:
        return ""
    cards = match.round_cards
    scores = zip(players, match.standing.scores, strict=True)
    totals = ", ".join(f"{name} {score}" for name, score in scores)
    return f" and scores {points(cards)}{f' ({names(cards)})' if cards else ''}. {totals}"
