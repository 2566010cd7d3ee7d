"""Output that cannot give the token away."""

import logging
from urllib.parse import quote


def redact(text: str, token: str) -> str:
    return text.replace(token, "[token]").replace(quote(token), "[token]") if token else text


class Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._secret)
