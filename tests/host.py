"""The `red7` command in real processes, as an operator runs it."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.bot.club import Club

RED7 = Path(sys.executable).with_name("red7")
# Without cached bytecode, every command would compile the whole package anew.
WITHHELD = ("RED7_", "TELEGRAM_", "DATABASE_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
PATIENCE = 180  # a first start prepares the dictionary, perhaps on a busy machine


class Host:
    def __init__(self, folder, program=RED7, **variables):
        self.folder, self.program, self.processes = Path(folder), program, []
        inherited = {k: value for k, value in os.environ.items() if not k.startswith(WITHHELD)}
        # Nothing listens there, so no test can reach out to Telegram by mistake.
        safe = {"RED7_DATA_DIR": str(folder), "TELEGRAM_API_URL": "http://127.0.0.1:1"}
        self.variables = inherited | safe | {"RED7_PORT": "0", "RED7_BACKUPS": "off"} | variables

    def run(self, *arguments, **variables):
        env = self.variables | variables
        command = [self.program, *map(str, arguments)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)

    def shell(self, code, **variables):
        """Gives what the code prints. Several of Django's commands can so share one start."""
        names = "from django.conf import settings; from django.core.management import call_command"
        done = self.run("shell", "-v0", "-c", f"{names}; {code}", **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def export(self):
        return [json.loads(line) for line in self.run("export", "--all").stdout.splitlines()]

    def spawn(self, **variables):
        process = Serve(self.program, self.folder, self.variables | variables)
        self.processes.append(process)
        return process

    def serve(self, **variables):
        process = self.spawn(**variables)
        Club.until(lambda: process.poll() is not None or process.health() == 200, PATIENCE)
        assert process.poll() is None, process.output
        return process

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


class Serve(subprocess.Popen):
    def __init__(self, program, folder, variables):
        port = _reserved_port()
        self.address = f"http://127.0.0.1:{port}"
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            env = variables | {"RED7_PORT": str(port)}
            super().__init__([program, "serve"], env=env, stdout=log, stderr=log)

    @property
    def output(self):
        return self._log.read_text()

    def get(self, path):
        return _CLIENT.get(self.address + path)

    def health(self):
        try:
            return self.get("/healthz").status_code
        except httpx.TransportError:
            return None

    def stop(self):
        self.terminate()
        return self.wait(PATIENCE)


def _reserved_port():
    """Left in TIME_WAIT, so that the system gives it to nobody else while `serve` starts."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


_CLIENT = httpx.Client(trust_env=False, timeout=20, headers={"Connection": "close"})
