"""Checks every call to Telegram for a card that its chat should not see."""

import json
import re
from collections import defaultdict

from games.matches.models import Match
from games.matches.replay import record
from games.red7 import Match as Play
from games.red7 import Record


class Secrecy:
    def __init__(self, telegram):
        self._telegram = telegram
        self._checked = 0
        self._first_round = defaultdict(int)  # by match: rounds before this one are old news
        self.cards_seen = 0

    def check(self):
        calls = self._telegram.calls[self._checked :]
        self._checked += len(calls)
        shown = [(call, _cards(call)) for call in calls if _cards(call)]
        if not shown:
            return
        allowed = defaultdict(set)
        for match in Match.objects.filter(begun_at__isnull=False):
            self._allow(match, allowed)
        for call, cards in shown:
            self.cards_seen += len(cards)
            hidden = cards - allowed[None] - allowed[call.chat_id]
            assert not hidden, f"{hidden} leaked in {call}"

    def _allow(self, match, allowed):
        written, play = Record.from_json(record(match)), None
        for index, played in enumerate(written.rounds):
            play = play.next_round(played.deal) if play else Play.begin(written.rules, played.deal)
            hands = [play.position.hands]
            for step in played.steps:
                play = play.apply(step)
                hands.append(play.position.hands)
            if index < self._first_round[match.pk]:
                continue
            # Worked out from the record itself, not from the views under test.
            face_up = [*played.deal.palettes, [step.card for step in played.steps if step.card]]
            allowed[None] |= {card.name for pile in face_up for card in pile}
            for seat in match.seating:
                held = {card.name for each in hands for card in each[seat.number]}
                allowed[seat.player.telegram_id] |= held
        self._first_round[match.pk] = len(written.rounds) - 1


def _cards(call):
    return set(
        re.findall(r"[ROYGBIV][1-7]", json.dumps(call.params, default=str, ensure_ascii=False))
    )
