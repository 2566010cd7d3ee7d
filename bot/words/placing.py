"""The mover's choices once the auction is over."""

from collections import Counter

from django.utils.translation import gettext as _

from bot.ui.buttons import Button
from bot.ui.screen import bold, grid, lines
from bot.words import packing, tiles
from bot.words.board import Prompt, Table
from games.words import TURNS, Placement, Score, Verb, View, placements
from games.words.web import wording


def which_turn(view: View) -> str:
    return _("Turn %(number)d of %(all)d.") % {"number": len(view.plays) + 1, "all": TURNS}


def aim(view: View) -> str:
    goal = (
        _("Yours sets the first score.")
        if view.to_beat is None
        else _("Beat <b>%d</b> to take the trick.") % view.to_beat
    )
    return lines(
        f"{which_turn(view)} {goal}",
        _("Use only black tiles, or only red.") if view.one_colour else None,
        None if view.board else _("The first word covers the centre, %s.") % str(view.box.centre),
    )


def invitation(table: Table) -> Prompt:
    view = table.view
    text = lines(
        aim(view),
        _("Type a French word and its first square.") if view.round == 1 else None,
        _("Like this: <code>/word H8 across FOUET</code>"),
    )
    brief = _("<code>/word H8 across FOUET</code>")
    brief = _("One colour only: %s") % brief if view.one_colour else brief
    return Prompt(text, brief, [[packing.show(table, _("Place nothing"), Verb.SKIP)]])


def skipping(table: Table) -> Prompt:
    text = _(
        "If you place nothing you score 0, lose two tiles at random, "
        "and cannot earn the 10 for emptying your rack in this deal."
    )
    row = [packing.back(table), packing.take(table, _("Place nothing"), Verb.SKIP)]
    return Prompt(text, _("You score 0, lose two tiles and the rack bonus."), [row])


def preview(table: Table, placed: Placement) -> Prompt:
    view, word, total = table.view, placed.word, placed.score.total
    said = {"word": word.letters, "where": wording.where(word), "score": total}
    choices = _suit_choices(table, placed)
    scores = _("<b>%(word)s</b> at %(where)s scores <b>%(score)d</b>:") % said
    text = lines(
        scores,
        sum_of(placed.score),
        _("It only lengthens a word, so the old tiles do not count.") if word.extends else None,
        _("From your rack: %s") % " ".join(map(tiles.tile, placed.tiles.values())),
        verdict(view, total),
        _("You can choose other suits:") if choices else None,
    )
    confirm = packing.take(table, _("Place it for %d") % total, word)
    brief = lines(scores, sum_of(placed.score), verdict(view, total) if view.to_beat else None)
    return Prompt(text, brief, [*grid(choices, 2), [packing.back(table), confirm]])


def sum_of(score: Score) -> str:
    parts = {
        # Translators: The parts of a word's score.
        _("letters"): score.letters,
        _("squares"): score.squares,
        _("trumps"): score.trumps,
        _("empty rack"): score.all_tiles,
    }
    return " + ".join(f"{name} {points}" for name, points in parts.items() if points)


def verdict(view: View, total: int) -> str:
    if view.to_beat is None:
        return _("That is the score for the next player to beat.")
    text = (
        "✓ " + _("That beats %s and takes the trick.")
        if total > view.to_beat
        else "✗ " + _("That does not beat %s, so it loses the trick.")
    )
    return text % bold(str(view.to_beat))


def _suit_choices(table: Table, placed: Placement) -> list[Button]:
    word = placed.word
    ways = placements(table.view, word.square, word.direction, word.letters)
    used = [Counter(way.tiles.values()) for way in ways]
    chosen = Counter(placed.tiles.values())
    if chosen not in used:  # a hint can be any way, and only so many are listed
        ways, used = [placed, *ways[:-1]], [chosen, *used[:-1]]
    if len(ways) < 2:
        return []
    return [
        packing.show(table, "● " * (each == chosen) + label, way.word)
        for way, each, label in zip(ways, used, suit_labels(ways), strict=True)
    ]


def suit_labels(ways: list[Placement]) -> list[str]:
    """Each names only the tiles that are in question."""
    used = [Counter(way.tiles.values()) for way in ways]
    common = Counter({tile: min(each[tile] for each in used) for tile in used[0]})
    return [
        f"{' '.join(map(tiles.tile, sorted((each - common).elements())))} · {way.score.total}"
        for way, each in zip(ways, used, strict=True)
    ]
