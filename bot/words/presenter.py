"""Red Seven as the rest of the bot sees it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from bot.ui.presenter import Judged, Presenter
from bot.ui.screen import Screen, bold, lines, paragraphs
from bot.words import board, details, hand, packing, placing, results, rules, story, touch, typed
from bot.words.board import Table
from games.common import locales
from games.core.game import Cause
from games.core.reading import Json
from games.words import Rules, Turn, View, Word, parse_step
from games.words.web import wording


class WordsPresenter(Presenter[Rules, View, Turn]):
    verbs = typed.VERBS
    opening_verbs = (*typed.WORD_VERBS, "bid")

    hand = staticmethod(hand.hand)
    table = staticmethod(board.for_the_group)
    result = staticmethod(results.result)
    explain = staticmethod(results.explain)
    summary = staticmethod(rules.summary)
    guess_verb = staticmethod(typed.guess_verb)
    on_resigning = staticmethod(rules.on_resigning)
    app_table = staticmethod(touch.of_table)
    app_choices = staticmethod(touch.choices)
    app_texts = staticmethod(touch.texts)
    rules = staticmethod(rules.in_short)

    def pack(self, steps: Sequence[str]) -> str:
        return packing.pack(parse_step(steps[0]))

    def unpack(self, packed: str) -> list[str]:
        return [str(packing.unpack(packed))]

    def read(self, verb: str, text: str) -> str:
        return packing.pack(typed.read(verb, text))

    def judge(self, table: Table, packed: str) -> Judged:
        return typed.judge(table, packing.unpack(packed))

    def why(self, table: Table) -> Screen:
        return Screen(paragraphs(board.scene(table).text, details.seals(table)))

    def did(self, turn: Turn, cause: Cause) -> str:
        return story.briefly(turn, cause)

    def advice(self, table: Table, found: Json) -> str:
        view, better = table.view, parse_step(found["better"])
        assert isinstance(better, Word)
        said = {"word": better.letters, "where": wording.where(better), "to_beat": view.to_beat}
        return lines(
            bold(locales.capitalised(board.stage(view))) + f" · {placing.which_turn(view)}",
            board.held(table),
            _("You scored %(played_score)d, with %(to_beat)d to beat.") % (found | said),
            _("Better: <b>%(word)s</b> at %(where)s, for %(score)d.") % (found | said),
        )

    def out_of_time(self) -> str:
        return _("Out of time, you pass or place nothing; twice running, you leave the match.")
