"""A match told for the shell, every rack open."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from games.core.reading import Json
from games.words.contract import Seats
from games.words.history import Play, Turn
from games.words.match import Match
from games.words.squares import Square
from games.words.steps import Bid, Resign, Verb
from games.words.tiles import in_order, names

_CALLS = {Verb.PASS: "passes", Verb.DOUBLE: "doubles"}


def summary(match: Match) -> Json:
    view, places = match.view(None), match.places
    contract = view.contract
    return {
        "round": match.round,
        "phase": view.phase.value,
        "turn": match.turn,
        "scores": list(match.scores),
        "resigned": sorted(match.resigned),
        "contract": contract
        and {"bid": contract.bid.name, "declarer": contract.declarer, "doubled": contract.doubled},
        "turn_scores": [play.score.total for play in view.plays],
        "tricks": list(view.tricks),
        "racks": [names(in_order(rack)) for rack in match.table.racks],
        "board": _rows(match),
        "winners": places and list(_first(places)),
    }


def story(players: Sequence[str], rounds: Sequence[tuple[Match, Match]]) -> Iterator[str]:
    yield f"{', '.join(players)}: Red Seven"
    for dealt, left in rounds:
        yield f"\nDeal {dealt.round}"
        yield from _deal(dealt, left, players)
    final = rounds[-1][1]
    if final.table.board:
        yield "\n     " + " ".join(final.table.box.columns)
        yield from (f"  {n:2} {' '.join(row)}" for n, row in enumerate(_rows(final), 1))
    if places := final.places:
        yield f"\n{_they(_first(places), players, 'win')} the match."
    elif final.turn is None:
        yield "\nThe next deal is to be dealt."
    else:
        yield f"\n{players[final.turn]} is to move."
        yield from _racks(final, players)


def _deal(match: Match, left: Match, players: Sequence[str]) -> Iterator[str]:
    yield from _racks(match, players)
    for turn in left.history:
        before, match = match, match.then(str(turn.step))
        if turn.play is None:
            yield f"  {_call(turn, players)}."
        if turn.redealt:
            yield "  Nobody bids, and the tiles are dealt again."
            yield from _racks(match, players)
        if (contract := match.table.contract) and not before.table.contract:
            yield f"  {players[contract.declarer]} declares {contract}."
        for play in match.table.plays[len(before.table.plays) :]:
            yield f"  {players[play.seat]} {_play(play)}."
    if result := match.result:
        totals = ", ".join(map("{} {}".format, players, match.scores))
        winners = _they(result.winners, players, "score")
        yield f"  {winners} {result.points} ({result.scored}). {totals}"


def _racks(match: Match, players: Sequence[str]) -> Iterator[str]:
    racks = list(zip(players, match.table.racks, strict=True))
    if match.table.dummy and not match.table.contract:
        racks.append(("dummy", match.table.dummy))
    width = max(len(name) for name, _ in racks)
    yield from (f"  {name:{width}}  {names(in_order(rack)) or '-'}" for name, rack in racks)


def _call(turn: Turn, players: Sequence[str]) -> str:
    name, step = players[turn.seat], turn.step
    if isinstance(step, Resign):
        return f"{name} resigns"
    call = f"bids {step.name}" if isinstance(step, Bid) else _CALLS[Verb(str(step))]
    return f"{name} {call}" + (f" for {players[turn.acting]}" if turn.acting != turn.seat else "")


def _play(play: Play) -> str:
    if (word := play.word) is None:
        if not play.lost:
            return "scores 0"
        return f"places nothing and loses {'a tile' if play.lost == 1 else 'two tiles'}"
    parts = (f"{name.replace('_', ' ')} {n}" for name, n in asdict(play.score).items() if n)
    verb = "lengthens a word to" if word.extends else "places"
    where = f"{word.square} {word.direction}"
    return f"{verb} {word.letters} at {where} for {play.score.total} ({', '.join(parts)})"


def _rows(match: Match) -> list[str]:
    letters = {square: tile.letter for square, tile in match.table.board.items()}
    span = range(match.table.box.size)
    return ["".join(letters.get(Square(row, column), ".") for column in span) for row in span]


def _first(places: Sequence[int]) -> Seats:
    return tuple(seat for seat, place in enumerate(places) if place == 1)


def _they(seats: Seats, players: Sequence[str], verb: str) -> str:
    return f"{' and '.join(players[seat] for seat in seats)} {verb}{'s' * (len(seats) == 1)}"
