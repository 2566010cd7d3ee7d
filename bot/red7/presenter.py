"""Red7 as the rest of the bot sees it."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from bot.red7 import board, details, hand, hearts, packing, results, rules, story, typed
from bot.red7.app import board as app_board
from bot.red7.app import texts, tree
from bot.red7.board import Table
from bot.red7.choices import described
from bot.ui import status
from bot.ui.presenter import Judged, Presenter
from bot.ui.screen import Screen, bold, lines
from games.common import locales
from games.core.game import Cause
from games.core.reading import Json
from games.red7 import Colour, Rules, View
from games.red7.history import Turn
from games.red7.steps import PASS, parse_steps, written
from games.red7.web import wording


class Red7Presenter(Presenter[Rules, View, Turn]):
    verbs = typed.VERBS
    opening_verbs = ("play", "discard")
    costly_verbs = ("pass",)

    hand = staticmethod(hand.hand)
    table = staticmethod(board.for_the_group)
    result = staticmethod(results.result)
    explain = staticmethod(results.explain)
    summary = staticmethod(rules.summary)
    dials = staticmethod(rules.dials)
    rules = staticmethod(rules.in_short)
    app_table = staticmethod(app_board.of)
    app_choices = staticmethod(tree.after)
    app_texts = staticmethod(texts.for_the_script)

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

    def why(self, table: Table) -> Screen:
        return Screen(details.leads(table, [], below=status.sealed(table)).text)

    def did(self, turn: Turn, cause: Cause) -> str:
        return story.briefly(turn, cause)

    def advice(self, table: Table, found: Json) -> str:
        view, names = table.view, status.seat_names(table)
        still_in = [index for index in range(len(names)) if index not in view.out]
        played, better = (round(100 * chance) for chance in found["chances"])
        return lines(
            bold(_("In round %d") % view.round) + f" · {hearts.rule(view.rule)}",
            *(
                locales.labelled(names[index], hearts.cards(view.palettes[index]))
                for index in still_in
            ),
            _("You held %s") % hearts.cards(view.hand),
            # Translators: %s is one or more moves still to be made: "play R7 and discard B3".
            _("You chose to %s.") % _put(found["played"]),
            _(
                "Better: %(turn)s. "
                "That wins the match about %(better)d%% of the time, not %(played)d%%."
            )
            % {"turn": bold(_put(found["better"])), "better": better, "played": played},
        )

    def out_of_time(self) -> str:
        return _("Out of time is out of the round; twice running, out of the match.")

    def rounds_won(self, by_rule: Mapping[str, int]) -> str:
        won = (rule for rule in Colour if rule in by_rule)
        rows = (f"{hearts.HEARTS[rule]} {wording.colour(rule)} {by_rule[rule]}" for rule in won)
        return lines(bold(_("Rounds won, by rule")), *rows)


def _put(turn: list[str]) -> str:
    steps = parse_steps(turn)
    return described(steps) or (_("give up the round") if steps == (PASS,) else _("end your turn"))
