"""The loop that has the daily backup made, and prunes the old ones."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

from bot.runtime import database, troubles
from bot.runtime.loop import Loop
from bot.runtime.roles import SENDING, Roles
from red7site.backups import archive
from red7site.backups.folder import KEPT_FOR, Failed, Folder

SUBJECT = "backups"
# In seconds.
RETRY_AFTER = 600
LONGEST = 4 * 3600
# A process of its own shares neither the interpreter's lock nor its memory with play.
COMMAND = sys.executable, "-P", "-c", "from red7site.cli import main; main()", "backup", "--if-due"


class Keeper(Loop):
    name = "keeper of backups"
    rest = 60

    def __init__(self, folder: Folder, roles: Roles, lookout: Loop) -> None:
        super().__init__()
        self._folder, self._roles, self._lookout = folder, roles, lookout
        self._child: asyncio.subprocess.Process | None = None

    async def round(self) -> float | None:
        covered = await database.run(self._folder.made_elsewhere, within=KEPT_FOR)
        in_charge = self._roles.holds(SENDING)
        try:
            await asyncio.to_thread(self._folder.prune, spare_last=in_charge or not covered)
            if not in_charge:
                return None
            if await asyncio.to_thread(self._folder.is_due):
                if not await database.run(archive.holds_data):
                    return None
                await self._make()
                return 0
        except (OSError, Failed) as error:
            if not self._stopping:
                troubles.report(SUBJECT, str(self._folder.failure(error)))
                self._lookout.wake()
            return RETRY_AFTER
        troubles.over(SUBJECT)
        return None

    async def _make(self) -> None:
        # In a session of its own, so that Ctrl-C reaches `serve` alone.
        child = self._child = await asyncio.create_subprocess_exec(
            *COMMAND, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
        )
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 10)
        if self._stopping:
            self._end_child()
        try:
            out, errors = await asyncio.wait_for(child.communicate(), LONGEST)
        except TimeoutError:
            self._end_child()
            raise Failed(f"The backup was not done after {LONGEST // 3600} hours") from None
        if child.returncode:
            # Only our own words: a traceback could quote a row.
            said = errors.decode(errors="replace").partition(f"\n{Failed.__name__}: ")[2].strip()
            raise Failed(said or f"The backup's process ended with status {child.returncode}")
        if await asyncio.to_thread(self._folder.is_due):
            raise Failed(f"The backup did not appear in {self._folder.path}")
        database.log.info("%s", out.decode(errors="replace").strip())

    def _end_child(self) -> None:
        if self._child and self._child.returncode is None:
            with suppress(ProcessLookupError):
                self._child.kill()

    def stop(self) -> None:
        """The next start makes the backup that this cuts short."""
        super().stop()
        self._end_child()
