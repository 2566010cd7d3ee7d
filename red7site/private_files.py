"""The files that only their owner may read, whatever the folder that they are in allows."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

SHORTEST_KEY = 16


def generated_key(path: Path) -> str:
    """The file is written whole or not at all."""
    with FileLock(path.with_suffix(".lock")):
        key = path.read_text().strip() if path.exists() else ""
        if len(key) < SHORTEST_KEY:
            key, draft = secrets.token_urlsafe(50), path.with_suffix(".new")
            try:
                draft.touch(mode=0o600)
                with draft.open("w") as file:
                    file.write(key)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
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
