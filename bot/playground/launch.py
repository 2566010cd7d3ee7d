"""The launch data with which Telegram opens a Mini App."""

import hmac
import json
import secrets
from urllib.parse import quote

from bot.playground.chats import User, now
from bot.playground.protocol import present


def init_data(token: str, user: User) -> str:
    """As from an inline button."""
    about = present(
        id=user.id, **user.names(), language_code=user.language, allows_write_to_pm=True
    )
    # Telegram escapes slashes, which catches out whoever writes the JSON anew before checking it.
    written = json.dumps(about, ensure_ascii=False, separators=(",", ":")).replace("/", r"\/")
    fields = {
        "query_id": secrets.token_urlsafe(18),
        "user": written,
        "auth_date": str(now()),
        "signature": secrets.token_urlsafe(64),  # for third parties; only Telegram has that key
    }
    return signed(token, fields)


def signed(token: str, fields: dict[str, str]) -> str:
    key = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
    check = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    digest = hmac.new(key, check.encode(), "sha256").hexdigest()
    pairs = [*fields.items(), ("hash", digest)]
    return "&".join(f"{name}={quote(value, safe='')}" for name, value in pairs)
