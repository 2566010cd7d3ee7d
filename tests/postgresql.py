"""A throwaway PostgreSQL server. `python -m tests.postgresql COMMAND...` runs a command on one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder):
        self._data, self._port = f"{folder}/data", free_port()
        self.url = f"postgres://red7@127.0.0.1:{self._port}/postgres"
        # PostgreSQL will not run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=red7", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def control(self, action, mode="fast"):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", action, "--mode", mode, "--log", f"{self._data}/log", "-o", options)

    def _run(self, program, *arguments):
        debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        command = [debian[-1] if debian else program, "--pgdata", self._data, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running():
    with tempfile.TemporaryDirectory(prefix="red7-postgresql-") as folder:
        server = Server(folder)
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop", "immediate")


if __name__ == "__main__":
    with running() as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url})
    sys.exit(status)
