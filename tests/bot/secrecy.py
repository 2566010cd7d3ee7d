"""Checks every call to Telegram for a card that its chat should not see."""

import json
import re
from collections import defaultdict

from games.matches.models import Match
from games.matches.replay import exported
from games.red7 import Match as Play
from games.red7 import Record


class Secrecy:
    def __init__(self, telegram):
        self._telegram = telegram
        self._checked = 0
        self._allowed = {}  # by match and step count
        self.cards_seen = 0

    def check(self):
        calls = self._telegram.calls[self._checked :]
        self._checked += len(calls)
        texts = [(call, json.dumps(call.params, default=str, ensure_ascii=False)) for call in calls]
        shown = [(call, text, set(re.findall(r"[ROYGBIV][1-7]", text))) for call, text in texts]
        # Lessons and puzzles belong to no match, and a chat without one has nothing to leak.
        begun = Match.objects.exclude(begun_at=None)
        if not any(cards for _, _, cards in shown) or not begun.filter(game="red7").exists():
            return
        matches = {str(match): self._rounds(match) for match in begun if match.game == "red7"}
        # The word game has squares that are spelt like cards, and a check of its own.
        boards = {str(match) for match in begun if match.game != "red7"}
        for call, text, cards in shown:
            # A message is about the match and the rounds that it names, or else the latest.
            named = re.search(r"#\d+", text)
            if named and named[0] in boards:
                continue
            numbers = re.findall(r"round (\d+)", text) if named else []
            for name, rounds in matches.items():
                for allowed in (
                    [rounds[int(n) - 1] for n in numbers or [0]]
                    if not named or named[0] == name
                    else []
                ):
                    self.cards_seen += len(cards)
                    cards = cards - allowed[None] - allowed[call.chat_id]
            assert not cards, f"{cards} leaked in {call}"

    def _rounds(self, match):
        key = match.pk, match.step_count
        if key not in self._allowed:
            self._allowed[key] = list(_allowed_by_round(match))
        return self._allowed[key]


def _allowed_by_round(match):
    """Worked out from the record itself, not from the views under test."""
    written, play = Record.from_json(exported(match)), None
    for played in written.rounds:
        play = play.next_round(played.deal) if play else Play.begin(written.rules, played.deal)
        hands = [play.position.hands]
        for step in played.steps:
            play = play.apply(step)
            hands.append(play.position.hands)
        allowed = defaultdict(set)
        for seat in match.seating:
            held = {card.name for each in hands for card in each[seat.number]}
            allowed[seat.player.telegram_id or "forgotten"] = held
        face_up = [*played.deal.palettes, [step.card for step in played.steps if step.card]]
        allowed[None] = {card.name for pile in face_up for card in pile}
        yield allowed
