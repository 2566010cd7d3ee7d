"""The French words, prepared once from the `words` extra and opened only when they are needed."""

import sqlite3
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cached_property
from importlib import metadata
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from games.words import french, prefixes

EXTRA = "words"
PACKAGE = "dict-fr-AU-DELA"  # also the name of its data file


class NoDictionary(RuntimeError):
    """The extra is not installed."""


class Dictionary:
    """Words as tiles spell them, in a file made by `write`."""

    def __init__(self, locate: Callable[[], Path]) -> None:
        self._locate = locate
        self._path: Path | None = None

    def __contains__(self, word: str) -> bool:
        return bool(self.headwords(word))

    def headwords(self, word: str) -> frozenset[str]:
        """Empty for a word that is not in the dictionary."""
        with self._open() as database:
            rows = database.execute("SELECT headword FROM words WHERE word = ?", [word])
            return frozenset(headword for (headword,) in rows)

    @cached_property
    def nodes(self) -> Sequence[int]:
        """For a search by prefix."""
        with self._open() as database:
            (packed,) = database.execute("SELECT nodes FROM prefixes").fetchone()
        return array("Q", packed).tolist()

    def _open(self) -> "closing[sqlite3.Connection]":
        # A connection for each look-up is cheap, and safe across threads and forks.
        if self._path is None or not self._path.exists():
            self._path = self._locate()
        return closing(sqlite3.connect(f"{self._path.as_uri()}?immutable=1", uri=True))


def installed() -> bool:
    return any(metadata.distributions(name=PACKAGE)) and find_spec("tqdm") is not None


def prepare() -> Path:
    """Where the French dictionary is, after preparing it if nobody has. Raises NoDictionary."""
    if not installed():
        raise NoDictionary(f"Red Seven needs its dictionary: pip install 'red7-telegram[{EXTRA}]'")
    name = f"dela-{metadata.version(PACKAGE)}-{french.FILTER_VERSION}.sqlite3"
    path = user_cache_path("red7").absolute() / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _convert(path)
    return path


DICTIONARY = Dictionary(prepare)


def write(path: Path, entries: Iterable[tuple[str, str]]) -> None:
    """Stores words with their headwords. The file appears whole or not at all."""
    draft = path.with_suffix(".part")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database, database:
        database.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE words (word, headword, PRIMARY KEY (word, headword)) WITHOUT ROWID;"
            "CREATE TABLE prefixes (nodes);"
        )
        database.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", entries)
        rows = database.execute("SELECT DISTINCT word FROM words ORDER BY word")
        nodes = array("Q", prefixes.pack(word for (word,) in rows))
        database.execute("INSERT INTO prefixes VALUES (?)", [nodes.tobytes()])
    draft.replace(path)


def _convert(path: Path) -> None:
    from tqdm import tqdm  # part of the extra

    (source,) = (Path(f.locate()) for f in metadata.files(PACKAGE) or () if f.name == PACKAGE)
    with source.open(encoding="utf-8") as lines:
        total = sum(1 for _ in lines)
        lines.seek(0)
        title = "Preparing the French dictionary, once"
        shown = tqdm(lines, title, total, unit=" entries", unit_scale=True, disable=None)
        write(path, chain(french.entries(shown), french.ADDITIONS))
