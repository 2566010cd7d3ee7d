"""Whether a turn lost a trick that it should have won, on what its player could know."""

from collections.abc import Sequence

from games.core.reading import Json
from games.words.computer.outlook import Outlook
from games.words.computer.play import ranked, value
from games.words.steps import Verb, Word, parse_step
from games.words.table import SKIP_COSTS
from games.words.view import Phase, View

CLEAR_GAIN = 0.5  # in match points, before any doubling


def advise(view: View, played: Sequence[str]) -> Json | None:
    """A word that takes the trick which the first of `played` lost, and is worth its tiles."""
    if view.phase is not Phase.PLAY or view.to_beat is None or not played:
        return None
    position, outlook, step = view.position(), Outlook(view), parse_step(played[0])
    if isinstance(step, Word):
        points, score = value(position, outlook, position.place(step))
    elif step is Verb.SKIP:
        kept = max(len(position.rack) - SKIP_COSTS, 0)
        worth = position.worth(position.rack) * kept // len(position.rack)
        points, score = outlook.keeping(0, kept, worth), 0
    else:
        return None
    if score > view.to_beat:
        return None
    choices = ranked(view, len(position.rack))
    better = next((each for each in choices if each.score.total > view.to_beat), None)
    if better is None or value(position, outlook, better)[0] < points + CLEAR_GAIN:
        return None
    return {
        "better": better.step,
        "score": better.score.total,
        "played": played[0],
        "played_score": score,
        "gain": better.score.total - score,
    }
