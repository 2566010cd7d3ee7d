"""How each game is shown, by its name."""

from typing import Any

from games.pages.display import Display
from games.pages.red7 import Red7Display
from games.pages.words import WordsDisplay

DISPLAYS: dict[str, Display[Any, Any, Any]] = {"red7": Red7Display(), "words": WordsDisplay()}
