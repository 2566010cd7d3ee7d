"""The games that can be played. The first is the default."""

from games.game import AnyGame
from games.red7.game import RED7

GAMES: dict[str, AnyGame] = {game.name: game for game in (RED7,)}
DEFAULT = next(iter(GAMES.values()))
