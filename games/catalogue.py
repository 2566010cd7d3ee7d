"""The games that can be played. The first is the default."""

from games.core.game import AnyGame
from games.red7.game import RED7
from games.words import WORDS

GAMES: dict[str, AnyGame] = {game.name: game for game in (RED7, WORDS)}
DEFAULT = next(iter(GAMES.values()))
