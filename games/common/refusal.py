"""How a service says no."""


class Refusal(Exception):
    """A request that changed nothing. The message is translated, plain, and says what to do."""


def quoted(text: str) -> str:
    """Something a person typed, cut down to be repeated in a refusal."""
    shown = "".join(filter(str.isprintable, text[:24]))
    return f"“{shown}…”" if len(text) > 24 else f"“{shown}”"
