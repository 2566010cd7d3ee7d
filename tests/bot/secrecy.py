"""Checks every call to Telegram for a card that its chat should not see."""

import json
import re
from collections import defaultdict

from games.matches.models import Match
from games.matches.replay import exported
from games.red7 import Match as Play
from games.red7 import Record

WORDS = "text", "caption", "media"
CARD = "[ROYGBIV][1-7]"


def _as_text(call):
    """Its words first, since a button can name another match."""
    rest = {key: value for key, value in call.params.items() if key not in WORDS}
    return call.text + json.dumps(rest, default=str, ensure_ascii=False)


class Secrecy:
    def __init__(self, telegram):
        self._telegram = telegram
        self._checked = 0
        self._allowed = {}  # by match and step count
        self._round = {}  # of each match, at the last check
        self.cards_seen = 0

    def check(self):
        calls = self._telegram.calls[self._checked :]
        self._checked += len(calls)
        texts = [(call, _as_text(call)) for call in calls]
        shown = [(call, text, set(re.findall(CARD, text))) for call, text in texts]
        # Lessons and puzzles belong to no match, and a chat without one has nothing to leak.
        begun = Match.objects.exclude(begun_at=None)
        if not any(cards for _, _, cards in shown) or not begun.filter(game="red7").exists():
            return
        matches = {str(match): self._rounds(match) for match in begun if match.game == "red7"}
        lately = {name: range(self._round.get(name, 1), len(matches[name]) + 1) for name in matches}
        self._round = {name: len(rounds) for name, rounds in matches.items()}
        # The word game has squares that are spelt like cards, and a check of its own.
        boards = {str(match) for match in begun if match.game != "red7"}
        for call, text, cards in shown:
            # A message is about the match that it names, in its latest round and any that it names.
            named = re.search(r"(?:#|\"[dmplw]:)(\d+)", text)
            about = named and f"#{named[1]}"
            if done := re.search("<i>✓ .*?</i>", text):
                # The move just made, in another match.
                elsewhere = set(re.findall(CARD, done[0])) - set(
                    re.findall(CARD, text[done.end() :])
                )
                face_up = (each[None] for rounds in matches.values() for each in rounds[-2:])
                cards -= elsewhere & set().union(*face_up)
            if about in boards:
                continue
            numbers = re.findall(r"round (\d+)", text) if named else []
            for name, rounds in matches.items():
                for number in [*numbers, *lately[name]] if about in (None, name) else []:
                    allowed = rounds[int(number) - 1]
                    self.cards_seen += len(cards)
                    cards = cards - allowed[None] - allowed[call.chat_id]
            assert not cards, f"{cards} leaked in {call}"

    def _rounds(self, match):
        key = match.pk, match.step_count, *(seat.player_id for seat in match.seating)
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
        face_up.append(play.standing.scored)
        allowed[None] = {card.name for pile in face_up for card in pile}
        yield allowed
