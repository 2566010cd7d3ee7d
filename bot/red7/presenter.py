"""Red7 as the rest of the bot sees it."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from bot.red7 import board, hand, hearts, packing, results, review, rules, typed
from bot.red7.board import Table
from bot.ui.presenter import Judged, Presenter
from bot.ui.screen import bold, lines
from games.red7 import Colour, Rules, View
from games.red7.history import Turn
from games.red7.steps import parse_steps, written
from games.red7.web import wording


class Red7Presenter(Presenter[Rules, View, Turn]):
    verbs = typed.VERBS
    opening_verbs = ("play", "discard")
    costly_verbs = ("pass",)

    hand = staticmethod(hand.hand)
    table = staticmethod(board.for_the_group)
    result = staticmethod(results.result)
    given_up = staticmethod(results.given_up)
    advice = staticmethod(review.advice)
    summary = staticmethod(rules.summary)
    dials = staticmethod(rules.dials)
    rules = staticmethod(rules.in_short)

    def pack(self, steps: Sequence[str]) -> str:
        return packing.pack(parse_steps(steps))

    def unpack(self, packed: str) -> list[str]:
        return written(packing.unpack(packed))

    def guess_verb(self, text: str) -> str | None:
        return "play" if typed.starts_with_a_card(text) else None

    def read(self, verb: str, text: str) -> str:
        return packing.pack(typed.read_turn(f"{verb} {text}"))

    def judge(self, table: Table, packed: str) -> Judged:
        return typed.judge(table, packing.unpack(packed))

    def out_of_time(self) -> str:
        return _("Out of time is out of the round; twice running, out of the match.")

    def rounds_won(self, by_rule: Mapping[str, int]) -> str:
        won = (rule for rule in Colour if rule in by_rule)
        rows = (f"{hearts.HEARTS[rule]} {wording.colour(rule)} {by_rule[rule]}" for rule in won)
        return lines(bold(_("Rounds won, by rule")), *rows)
