"""How each game is shown, by its name."""

from typing import Any

from games.common.display import Display
from games.red7.web.display import Red7Display
from games.words.web.display import WordsDisplay

DISPLAYS: dict[str, Display[Any, Any, Any]] = {"red7": Red7Display(), "words": WordsDisplay()}
