"""Two deals that differ only in cards that a player has not seen give them the same answers."""

import json
import re
from random import Random

import pytest
import time_machine
from django.utils import timezone

from bot.miniapp import api
from games.matches import officials, play, queries
from games.matches.models import Match, Round, new_key
from games.matches.options import Options
from games.matches.replay import replay
from games.red7 import Draft
from games.red7.cards import ALL_CARDS

CARD = re.compile("[ROYGBIV][1-7]")


def answers(match, player, random):
    """To every question that the app can put, with turns that name any cards at all."""
    usual = {"match": match.pk, "stepCount": match.step_count, "round": replay(match).state.round}
    tries = [[f"{verb} {random.choice(sorted(ALL_CARDS))}"] for verb in ("play", "take", "discard")]
    view = queries.table(match, player).view
    if view.seat not in view.out:
        turn = Draft.of(view if view.turn == view.seat else view.on_turn())
        tries += [list(map(str, each.steps)) for each in turn.choices()[:2]]
    asked = [("open", usual), ("wait", usual), ("list", {})]
    asked += [("choices", usual | {"steps": steps}) for steps in tries]
    # Each of these lacks its end, or repeats a card, and so is refused.
    asked += [
        (verb, usual | {"steps": steps * 2}) for steps in tries for verb in ("move", "line-up")
    ]
    return [json.dumps(api._attend(verb, player.telegram_id, body)[:2]) for verb, body in asked]


def deal_again(match, deal):
    Round.objects.filter(match=match, winner=None).update(deal=deal)
    Match.objects.filter(pk=match.pk).update(version=new_key())
    return Match.objects.get(pk=match.pk)


@pytest.mark.parametrize(("size", "actions"), [(2, "off"), (2, "on"), (4, "booklet")])
def test_no_answer_depends_on_a_hidden_card(office, size, actions):
    random, players = Random(size), [office.player(name) for name in "ABCD"[:size]]
    match = officials.arrange(players, Options().changed(f"actions={actions}"), "", None, None)
    changed, ever_held = 0, set()
    with time_machine.travel(timezone.now(), tick=False):
        for turn in range(14):
            match = Match.objects.get(pk=match.pk)
            view, deal = queries.table(match, players[0]).view, replay(match).round.deal
            ever_held |= view.hand
            hidden = sorted(map(str, view.unseen - ever_held))
            other = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
            shuffled = json.loads(CARD.sub(lambda c, o=other: o.get(c[0], c[0]), json.dumps(deal)))
            before = answers(match, players[0], Random(turn))
            assert answers(deal_again(match, shuffled), players[0], Random(turn)) == before
            changed += shuffled != deal
            match = deal_again(match, deal)
            safe = list(Draft.of(queries.table(match, match.mover).view).choices())
            draft = random.choice(safe)
            while not draft.ready:
                draft = random.choice(draft.choices())
            play.move(match, match.mover, list(map(str, draft.steps)), step_count=match.step_count)
    assert changed == 14
