"""Output that cannot give away the token, a key or a card."""

import logging
import re
from typing import Any
from urllib.parse import quote

from bot.runtime import faults

# The keys of pages, invitations and sign-in links, even if they have lost a few digits.
_KEY = re.compile("[0-9a-fA-F]{20,}")


def redact(text: str, token: str) -> str:
    return text.replace(token, "[token]").replace(quote(token), "[token]") if token else text


def without_keys(text: str, token: str) -> str:
    return _KEY.sub("[key]", redact(text, token))


class Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another formatter may have left the whole of it there
        return without_keys(super().format(record), self._secret)

    def formatException(self, ei: Any) -> str:
        return f"{faults.trace(ei[1])}{faults.describe(ei[1])}" if ei[1] else ""
