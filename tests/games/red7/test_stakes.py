from random import Random

import pytest

from games.red7 import Match, Rules, Standing, stakes, view
from games.red7.rules import Ending
from games.red7.steps import PASS


@pytest.mark.parametrize("ending", Ending)
def test_the_cost_of_giving_up_is_what_the_referee_then_finds(ending):
    random, lost = Random(1), set()
    for _match in range(60):
        match = Match.begin(Rules(ending=ending), Standing((0, 0)).shuffle(random))
        while not match.over:
            if match.position.turn is None:
                match = match.next_round(match.next_standing.shuffle(random))
            mover, steps = match.position.mover, match.legal_steps
            if PASS in steps:
                seen, after = view(match, mover), match.apply(PASS)
                gained = sum(after.standing.scores) - sum(match.standing.scores)
                assert stakes.conceded(seen) == (gained, frozenset(after.winners or ()))
                assert stakes.going_out_loses(seen) == (mover not in (after.winners or [mover]))
                lost.add(stakes.going_out_loses(seen))
            match = match.apply(random.choice(steps))
    assert lost == {True, False}
