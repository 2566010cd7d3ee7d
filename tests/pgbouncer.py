"""A throwaway PgBouncer on loopback, with its own defaults but for the settings given."""

import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.bot.club import Club
from tests.postgresql import free_port


@contextmanager
def before(url, **settings):
    """Gives the URL of that database through the pooler, which is in session mode by default."""
    server, port = urlsplit(url), free_port()
    with tempfile.TemporaryDirectory(prefix="red7-pgbouncer-") as name:
        folder = Path(name)
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
        settings |= {"auth_type": "trust", "auth_file": folder / "users"}
        (folder / "users").write_text(f'"{server.username}" "{server.password or ""}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port or 5432}\n[pgbouncer]\n"
            + "".join(f"{key} = {value}\n" for key, value in settings.items())
        )
        # It will not run as root.
        user = "nobody" if os.geteuid() == 0 else None
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755)
        command = ["pgbouncer", "--quiet", folder / "pgbouncer.ini"]
        with subprocess.Popen(command, user=user, cwd="/") as process:
            try:
                Club.until(lambda: process.poll() is not None or _listening(port))
                assert process.poll() is None
                yield server._replace(netloc=f"{server.username}@127.0.0.1:{port}").geturl()
            finally:
                process.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
