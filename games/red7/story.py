"""A refereed record told in plain English, every hand open."""

from collections.abc import Iterator, Sequence

from games.red7.cards import names, points
from games.red7.history import Turn, play_through
from games.red7.match import Match
from games.red7.record import Record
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


def story(record: Record) -> Iterator[str]:
    """The story, a line at a time. Raises BadRecord before the first."""
    final = record.replay()
    # A name must not be able to steer the terminal.
    players = ["".join(c if c.isprintable() else " " for c in name) for name in record.players]
    rules = record.rules
    goal = f" to {final.target}" if final.target else ""
    ending = f", {rules.ending} ending" if rules.advanced else ""
    yield f"{', '.join(players)}: {rules.scoring}{goal}{ending}, action cards {rules.actions}"
    match = None
    for played in record.rounds:
        match = match.next_round(played.deal) if match else Match.begin(rules, played.deal)
        yield f"\nRound {match.round}" + (
            f", true to its seal {played.seal}" if record.salt else ""
        )
        yield from _table(match, players)
        match, turns = play_through(match, played.steps)
        yield from (f"  {_turn(turn, players)}" for turn in turns)
        if (winner := match.position.winner) is not None:
            yield f"  {players[winner]} wins the round{_scoring(match, players)}."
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
