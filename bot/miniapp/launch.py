"""Who has opened the app, by the launch data that Telegram signed. Nothing else names a player."""

import hashlib
import hmac
import json
from datetime import timedelta
from urllib.parse import parse_qsl

from django.utils import timezone

# Telegram sets no lifetime, and does not renew the data while the app is open.
LASTS, SKEW = timedelta(hours=24), timedelta(minutes=1)
LONGEST = 4096


def secret_of(token: str) -> bytes:
    return hmac.digest(b"WebAppData", token.encode(), hashlib.sha256)


def user_of(init_data: str, secret: bytes) -> int | None:
    """Their Telegram id, or None for data that is forged, another bot's, or too old."""
    if len(init_data) > LONGEST:
        return None
    pairs = parse_qsl(init_data, keep_blank_values=True)
    fields = dict(pairs)
    if len(fields) != len(pairs):
        return None
    given = fields.pop("hash", "")
    signed = "\n".join(f"{key}={value}" for key, value in sorted(fields.items()))
    expected = hmac.digest(secret, signed.encode(), hashlib.sha256).hex()
    if not hmac.compare_digest(given.encode(), expected.encode()):
        return None
    age = timedelta(seconds=timezone.now().timestamp() - int(fields["auth_date"]))
    if not -SKEW <= age <= LASTS or "user" not in fields:
        return None
    return int(json.loads(fields["user"])["id"])
