"""What must be true once the run is over."""

import json
import re
from collections import Counter

from games.red7 import Draft, Match, Outlook, Record, view

# A process that dies this soon after Telegram's answer may not have lived to record it.
BEFORE_A_KILL = 3


def check_moves(table, written):
    """Every move sent is in the record once, in its place; every other step was forced."""
    record, match, number, expected = Record.from_json(written), None, 0, []
    moves = dict(table.moves)
    for played in record.rounds:
        match = match.next_round(played.deal) if match else Match.begin(record.rules, played.deal)
        for step in played.steps:
            expected = expected or list(moves.pop(number, ()))
            if expected:
                assert str(step) == expected.pop(0), f"#{written['id']}: step {number} differs"
            else:
                outlook = Draft.of(view(match, match.position.turn)).outlook
                assert outlook is Outlook.OUT, f"#{written['id']}: nobody made step {number}"
            match, number = match.apply(step), number + 1
    assert not moves, f"#{written['id']}: lost {moves}"
    assert match.over
    # A group hears of each round. A player keeps only the match's result.
    chats = {player.chat: 1 for player in table.players} | {table.group: len(record.rounds)}
    for chat, expected in chats.items():
        results = {each.text for each in chat.messages if each.text.startswith(("🏁", "🏆"))}
        assert len(results) == expected, f"#{written['id']}: {len(results)} results in {chat.id}"


def count_repeats(calls, kills):
    repeats, last = Counter(), {}
    for call in calls:
        if call.method in ("sendMessage", "sendPhoto") and call.applied:
            text = re.sub("⏳.*", "", call.text)
            # A turn that came silently is sent again when it is to ring.
            how = call.params.get("reply_markup"), call.params.get("disable_notification")
            key = call.chat_id, text, json.dumps(how)
            if earlier := last.get(key):
                killed = any(-0.5 <= kill - earlier.at <= BEFORE_A_KILL for kill in kills)
                assert earlier.status is None or killed, f"repeated without cause: {call}"
                repeats["no answer" if earlier.status is None else "killed before recording"] += 1
            last[key] = call
    return dict(repeats)
