"""The files that only their owner may read, whatever the folder that they are in allows."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from filelock import FileLock

SHORTEST_KEY = 16


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A draft that takes the file's place once it is whole and on the disk."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    # Or a power cut could undo the renaming. Not every kind of disk can do this.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def generated_key(path: Path) -> str:
    with FileLock(path.with_suffix(".lock")):
        key = path.read_text().strip() if path.exists() else ""
        if len(key) < SHORTEST_KEY:
            key = secrets.token_urlsafe(50)
            with replacing(path) as draft:
                draft.write(key.encode())
        return key


def keep_private(*paths: Path) -> None:
    """Those files and the ones beside them, such as a log, and every file made from now on."""
    os.umask(0o077)
    for path in paths:
        for ending in ("", "-wal", "-shm"):
            # It may not exist yet, and another user's is refused when it is opened.
            with suppress(OSError):
                file = Path(f"{path.resolve()}{ending}")
                if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & 0o700)
