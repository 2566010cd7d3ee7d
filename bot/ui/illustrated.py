"""A screen with a table on it, in two forms: all text, or a picture with a caption."""

import html
import re
from typing import NamedTuple

from bot.ui.screen import Drawing, Rows, Screen, lines, paragraphs

LONGEST_CAPTION = 1024


class Scene(NamedTuple):
    """What lies on the table."""

    text: str
    picture: Drawing
    caption: str  # what must still be said beside the picture


def around(scene: Scene, above: str, *below: str | None, rows: Rows = ()) -> Screen:
    # The caption has no blank lines, so that picture and buttons fit on a phone together.
    caption = fitted(lines(above, scene.caption, *below))
    return Screen(paragraphs(above, scene.text, *below), rows, scene.picture, caption)


def visible(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup))


def fitted(caption: str) -> str:
    """Drops lines from under the heading, where the oldest news is, until the caption fits."""
    kept = caption.split("\n")
    while len(visible("\n".join(kept))) > LONGEST_CAPTION:
        del kept[1]
    return "\n".join(kept)
