"""A message may be sent twice only for a reason."""

import json
import re
from collections import Counter

# If the process or its database dies this soon after Telegram's answer, it may go unrecorded.
BEFORE_A_KILL = 3
QUEUED = 60  # how long a player's tap may have waited to be handled
# Besides the text. A turn that came silently is sent again when it is to ring.
DIFFERENCES = "reply_markup", "reply_parameters", "disable_notification"


class Repeats:
    def __init__(self):
        self._last, self._found = {}, []

    def note(self, calls):
        for call in calls:
            if call.method in ("sendMessage", "sendPhoto") and call.applied:
                text = re.sub("⏳.*", "", call.text)
                how = [call.params.get(name) for name in DIFFERENCES]
                key = hash((call.chat_id, text, json.dumps(how)))
                if earlier := self._last.get(key):
                    self._found.append((*earlier, call))
                self._last[key] = call.at, call.status

    def count(self, kills, database_crashes, players):
        """By their causes. Also gives a complaint for each that has none."""
        causes, complaints = Counter(), []
        asked = {player.chat.id: list(player.asked_again) for player in players}
        for at, status, call in self._found:
            wishes = asked.get(call.chat_id, [])
            if status is None:
                causes["no answer"] += 1
            elif any(-0.5 <= kill - at <= BEFORE_A_KILL for kill in kills):
                causes["killed before recording"] += 1
            elif any(-0.5 <= crash - at <= BEFORE_A_KILL for crash in database_crashes):
                causes["database crashed before recording"] += 1
            elif wish := next((each for each in wishes if at - QUEUED < each < call.at), None):
                wishes.remove(wish)
                causes["asked for"] += 1
            else:
                complaints.append(f"repeated without cause after {call.at - at:.1f} s: {call}")
        return causes, complaints
