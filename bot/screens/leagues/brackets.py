"""As much of a knockout as a message holds, with the asker's own last table always in it."""

from collections.abc import Iterator, Mapping

from bot.screens.leagues.parts import more
from bot.ui import phrases
from bot.ui.pictures.bracket import Box, Slot, Tree
from bot.ui.screen import bold, lines, paragraphs
from games.common import locales
from games.leagues.scoring.knockouts import Stage, Tie
from games.leagues.scoring.parts import Part

MOST_ROUNDS, MOST_ROWS = 3, 16


class Excerpt:
    """The latest round's tables, and those that led to them as far back as there is room."""

    def __init__(self, stages: list[Stage], own: int | None) -> None:
        """`own` is the asker's entry."""
        self._stages, self._own = stages, own
        latest = stages[-1].ties
        depths = range(min(MOST_ROUNDS, len(stages)), 0, -1)
        whole = (depth for depth in depths if self._rows(latest, depth) <= MOST_ROWS)
        self._depth = next(whole, 1)
        room = MOST_ROWS // max(len(tie.parts) for tie in latest)
        first = sorted(latest, key=lambda tie: (own not in tie.entries, tie.bye))[:room]
        self._latest = [tie for tie in latest if tie in first]
        self._more = len(latest) - len(first)
        shown = self._back_from(self._latest, self._depth)
        self.stages = [Stage(stages[-1 - back].round, ties) for back, ties in enumerate(shown)]
        mine = [Stage(s.round, [tie]) for s in stages for tie in s.ties if own in tie.entries]
        seen = any(own in tie.entries for stage in self.stages for tie in stage.ties)
        self.earlier = [] if seen else mine[-1:]

    def _back_from(self, ties: list[Tie], depth: int) -> Iterator[list[Tie]]:
        yield ties
        for back in range(depth - 1):
            ties = self._stages[-2 - back].leading_to(*ties)
            yield ties

    def _rows(self, ties: list[Tie], depth: int) -> int:
        return max(sum(len(tie.parts) for tie in each) for each in self._back_from(ties, depth))

    @property
    def players(self) -> list[int]:
        ties = (tie for stage in (*self.stages, *self.earlier) for tie in stage.ties)
        return [part.player_id for tie in ties for part in tie.parts]

    @property
    def _note(self) -> str:
        return more(self._more) or ""

    def trees(self, names: Mapping[int, str]) -> list[Tree]:
        def box(tie: Tie, back: int) -> Box:
            slots = (
                Slot(
                    names[part.player_id],
                    tie.figure(part),
                    part.entry_id in tie.through if tie.outcome else None,
                    part.entry_id == self._own,
                )
                for part in tie.parts
            )
            feeders = self._stages[-2 - back].leading_to(tie) if back + 1 < self._depth else []
            return Box(tuple(slots), tuple(box(each, back + 1) for each in feeders))

        rounds = tuple(_title(stage) for stage in reversed(self.stages))
        return [
            Tree(rounds, tuple(box(tie, 0) for tie in self._latest), self._note),
            *(Tree((_title(each),), (box(each.ties[0], self._depth),)) for each in self.earlier),
        ]

    def written(self, names: Mapping[int, str]) -> str:
        def seat(tie: Tie, part: Part) -> str:
            name = phrases.as_text(names[part.player_id])
            name = bold(name) if part.entry_id == self._own else name
            tick = "✓" if part.entry_id in tie.through else ""
            figure = tie.figure(part)
            return " ".join(
                filter(None, [locales.labelled(name, figure) if figure else name, tick])
            )

        return paragraphs(
            *(
                lines(
                    bold(_title(stage)),
                    *(" – ".join(seat(tie, part) for part in tie.parts) for tie in stage.ties),
                    None if at else self._note,
                )
                for at, stage in enumerate([*self.stages, *self.earlier])
            )
        )


def _title(stage: Stage) -> str:
    return locales.capitalised(stage.round)
