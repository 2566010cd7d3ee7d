"""Keeps text in a CSV file from being run as a formula, by an apostrophe in front of it."""

import re

# Where Excel splits on semicolons, what follows one starts a cell too.
_START, _FORMULA = r"(^|[;\t\n])", r"(?=[ '\"]*[=+\-@])"


def defuse(text: str) -> str:
    return re.sub(_START + _FORMULA, r"\1'", text)


def restore(text: str) -> str:
    return re.sub(_START + "'" + _FORMULA, r"\1", text)
