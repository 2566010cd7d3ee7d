"""Checks every call to Telegram for a tile that its chat should not see."""

import json
import re
from collections import defaultdict

from games.matches.models import Match
from games.matches.replay import exported

SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))


def tiles_in(text):
    text = text.replace("\N{VARIATION SELECTOR-16}", "")
    racks = re.findall("([♣♦♥♠])((?: [A-Z][₀-₉]+)+)", text)
    listed = [(letter, suit) for suit, held in racks for letter in re.findall("[A-Z]", held)]
    return {letter + SUITS[suit] for letter, suit in listed + re.findall("([A-Z])([♣♦♥♠])", text)}


class RackSecrecy:
    def __init__(self, telegram):
        self._telegram = telegram
        self._checked = 0
        self.tiles_seen = 0

    def check(self):
        calls = self._telegram.calls[self._checked :]
        self._checked += len(calls)
        shown = [(c, json.dumps(c.params, default=str, ensure_ascii=False)) for c in calls]
        shown = [(call, text) for call, text in shown if tiles_in(text)]
        if not shown:
            return
        deals = list(_allowed_by_deal(Match.objects.exclude(begun_at=None).latest("pk")))
        for call, text in shown:
            tiles = tiles_in(text)
            self.tiles_seen += len(tiles)
            # A caption numbers only an earlier deal, whose end it tells.
            for number in [*re.findall("[Dd]eal ([123])", text), 0]:
                allowed = deals[int(number) - 1]
                tiles -= allowed[None] | allowed[call.chat_id]
            assert not tiles, f"{tiles} leaked in {call}"


def _allowed_by_deal(match):
    """Worked out from the record itself, not from the views under test."""
    gone, players = set(), len(match.seating)
    for deal in exported(match)["rounds"]:
        gone |= {int(step[-1]) for step in deal["steps"] if step.startswith("resign")}
        calls = [step for step in deal["steps"] if not step.startswith("resign")]
        passes = next((n for n, step in enumerate(calls) if step != "pass"), len(calls))
        allowed = defaultdict(set)
        for shuffle in [deal, *deal.get("redeals", [])][: 1 + passes // players]:
            allowed[None] |= set(shuffle.get("dummy", "").split())
            for seat, rack in enumerate(shuffle["racks"]):
                holder = (seat + 2) % 4 if players == 4 and seat in gone else seat
                for each in {seat, holder}:
                    allowed[match.seating[each].player.telegram_id or "none"] |= set(rack.split())
        yield allowed
