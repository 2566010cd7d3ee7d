from typing import Any

from django.apps import AppConfig
from django.core import checks


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        checks.register(options_have_separate_names)


def options_have_separate_names(**_kwargs: Any) -> list[checks.Error]:
    """A league's options and its game's are typed and stored as one list of words."""
    from games.catalogue import GAMES
    from games.leagues.setup import KEYS

    return [
        checks.Error(f"{game.title} has an option {key}, as leagues do.", hint="Rename the game's.")
        for game in GAMES.values()
        for key in game.options
        if key in (*KEYS, "game", "pace", "timeouts")
    ]
